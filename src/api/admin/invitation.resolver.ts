import {
  Arg,
  Args,
  Authorized,
  Ctx,
  Extensions,
  FieldResolver,
  ID,
  Mutation,
  Query,
  Resolver,
  Root,
} from "type-graphql";
import {
  createInvitationLink,
  invitationUrl,
  invitePlayers,
  listInvitations,
  MAX_INVITATIONS_AT_ONCE,
  revokeInvitation,
  type Invitation,
} from "../../domain/admin/invitations.ts";
import type { Page } from "../../domain/core/pages.ts";
import type { Scope } from "../../domain/core/scope.ts";
import { findInvited } from "../../domain/players/sign-up.ts";
import { ConnectionArgs } from "../../graphql/connection.ts";
import type { Context } from "../../graphql/context.ts";
import { IdArg, Secret, TextArg } from "../../graphql/decorators.ts";
import { Public } from "../../graphql/guard.ts";
import { InvitationConnection, InvitationType } from "./invitation.type.ts";

@Resolver(() => InvitationType)
export class InvitationResolver {
  @Authorized("ADMIN")
  @Query(() => InvitationConnection, { description: "Admin. The open invitations, newest first." })
  invitations(@Ctx("scope") scope: Scope, @Args(() => ConnectionArgs) args: ConnectionArgs): Promise<Page<Invitation>> {
    return listInvitations(scope, args);
  }

  @Public()
  @Query(() => String, { nullable: true, description: "Public. The address that an open invitation is for." })
  invitedEmail(
    @Ctx("scope") scope: Scope,
    @TextArg("code", "The invitation's code.") code: string,
  ): Promise<string | null> {
    return findInvited(scope, code, "email");
  }

  @Public()
  @Query(() => String, { nullable: true, description: "Public. The name that an open invitation has, if any." })
  invitedName(
    @Ctx("scope") scope: Scope,
    @TextArg("code", "The invitation's code.") code: string,
  ): Promise<string | null> {
    return findInvited(scope, code, "name");
  }

  @Authorized("ADMIN")
  @Secret()
  @Extensions({ weight: 25_000 })
  @Mutation(() => [InvitationType], {
    description:
      "Admin. Invites each address that is not a member's, by e-mail where that is on. Earlier links to it stay good. Costs 25,000.",
  })
  invitePlayers(
    @Ctx("scope") scope: Scope,
    @Arg("emails", () => [String], { description: `Up to ${MAX_INVITATIONS_AT_ONCE} addresses.` }) emails: string[],
  ): Promise<Invitation[]> {
    return invitePlayers(scope, emails);
  }

  @Authorized("ADMIN")
  @Secret()
  @Mutation(() => InvitationType, { description: "Admin. Gives an invitation one more `url`, and sends no mail." })
  createInvitationLink(
    @Ctx("scope") scope: Scope,
    @IdArg("The id from `invitations`.") id: string,
  ): Promise<Invitation> {
    return createInvitationLink(scope, id);
  }

  @Authorized("ADMIN")
  @Mutation(() => ID, { description: "Admin. Ends an invitation, and returns its id." })
  revokeInvitation(@Ctx("scope") scope: Scope, @IdArg("The id from `invitations`.") id: string): Promise<number> {
    return revokeInvitation(scope, id);
  }

  @FieldResolver(() => String, {
    nullable: true,
    description: "The link to hand out. Only in the reply that makes it.",
  })
  url(@Ctx() { scope, client }: Context, @Root() invitation: Invitation): string | null {
    return invitationUrl(scope, client.origin, invitation);
  }
}
