import { Field, ID, ObjectType } from "type-graphql";
import type { Invitation, MailState } from "../../domain/admin/invitations.ts";
import { connectionOf } from "../../graphql/connection.ts";
import { enumType } from "../../graphql/enum-type.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { DateTime } from "../../graphql/scalars.ts";

const MailStateEnum = enumType<MailState>("MailState", "What has become of an e-mail.", {
  QUEUED: "It waits for its turn, or for the mail server.",
  SENT: "The mail server took it.",
  REFUSED: "The mail server refused the address for good.",
});

@ObjectType("Invitation", { description: "Lets one address sign up, once, without the sign-up code, and verifies it." })
export class InvitationType implements OnlyFieldsOf<Invitation, InvitationType> {
  @Field(() => ID, { description: "What `revokeInvitation` takes." })
  id!: number;

  @Field(() => String, { description: "The address that is invited." })
  email!: string;

  @Field(() => String, { nullable: true, description: "From an imported member list. The sign-up form offers it." })
  name!: string | null;

  @Field(() => String, {
    nullable: true,
    description: "Serves as `SignUpInput.code`. Only in the reply that makes it.",
  })
  code?: string;

  @Field(() => DateTime, { description: "14 days after its address was last invited." })
  expiresAt!: Date;

  @Field(() => MailStateEnum, { nullable: true, description: "Of its latest mail. Null where none was asked for." })
  mailState!: MailState | null;
}

export const InvitationConnection = connectionOf("Invitation", InvitationType);
