import { Arg } from "type-graphql";
import { IdArg } from "../../graphql/decorators.ts";

export function SessionIdArg(): ReturnType<typeof Arg> {
  return IdArg("The session's id.", "sessionId");
}

export function InviteCodeArg(): ReturnType<typeof Arg> {
  return Arg("inviteCode", () => String, {
    nullable: true,
    description:
      "Opens what is private to someone who is not yet in it. A series' code opens its dates. No code shows anything to a player who was removed.",
  });
}
