import { Field, InputType } from "type-graphql";
import type { z } from "zod";
import type { finishSignInInput } from "../../domain/sign-in/identities.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { TimeZone } from "../../graphql/scalars.ts";

@InputType({
  description: "A ticket. The other fields count only on a first visit, and replace what the provider gave.",
})
export class FinishSignInInput implements OnlyFieldsOf<z.input<typeof finishSignInInput>, FinishSignInInput> {
  @Field(() => String, { description: "From `/signin#<ticket>`. It works once, for 15 minutes." })
  ticket!: string;

  @Field(() => String, { nullable: true, description: "The name to show, up to 100 characters." })
  name?: string | null;

  @Field(() => String, { nullable: true, description: "Under the same rules as at sign-up." })
  username?: string | null;

  @Field(() => String, {
    nullable: true,
    description: "If omitted, that of the invitation in `code`, or else the provider's.",
  })
  email?: string | null;

  @Field(() => String, { nullable: true, description: "As in `SignUpInput`." })
  code?: string | null;

  @Field(() => String, { nullable: true, description: "As in `SignUpInput`." })
  introduction?: string | null;

  @Field(() => TimeZone, { nullable: true, description: "As in `SignUpInput`." })
  timeZone?: string | null;
}
