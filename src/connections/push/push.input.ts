import { Field, InputType } from "type-graphql";
import type { z } from "zod";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import type { newSubscription } from "./push-fields.ts";

@InputType({ description: "What a browser's `PushSubscription.toJSON()` gives." })
export class PushSubscriptionInput implements OnlyFieldsOf<z.input<typeof newSubscription>, PushSubscriptionInput> {
  @Field(() => String, { description: "An address at the browser's push service, up to 2,000 characters." })
  endpoint!: string;

  @Field(() => String, { description: "From `keys`, in base64url." })
  p256dh!: string;

  @Field(() => String, { description: "From `keys`, in base64url." })
  auth!: string;
}
