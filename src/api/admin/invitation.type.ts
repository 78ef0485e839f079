import { Field, ID, ObjectType } from "type-graphql";
import type { Invitation } from "../../domain/admin/invitations.ts";
import { connectionOf } from "../core/connection.ts";
import type { OnlyFieldsOf } from "../core/only-fields-of.ts";
import { DateTime } from "../core/scalars.ts";

@ObjectType("Invitation", { description: "Lets one address sign up, once, without the sign-up code, and verifies it." })
export class InvitationType implements OnlyFieldsOf<Invitation, InvitationType> {
  @Field(() => ID, { description: "What `revokeInvitation` takes." })
  id!: number;

  @Field(() => String, { description: "The address that is invited." })
  email!: string;

  @Field(() => String, {
    nullable: true,
    description: "Serves as `SignUpInput.code`. Only in the reply that makes it.",
  })
  code?: string;

  @Field(() => DateTime, { description: "14 days after it was made." })
  expiresAt!: Date;
}

export const InvitationConnection = connectionOf("Invitation", InvitationType);
