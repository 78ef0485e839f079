import type { ReactElement } from "react";
import { Action } from "../ui/action.tsx";
import { Copyable } from "../ui/copyable.tsx";
import { Section } from "../ui/page.tsx";
import { withInviteCode } from "./invite-code.ts";

interface Props {
  /** What has no code is public, and its own `path` is the link. */
  inviteCode: string | null | undefined;
  path: string;
  /** Says what the code opens. */
  lead: string;
  reset: () => Promise<unknown>;
}

export function InviteLink({ inviteCode, path, lead, reset }: Props): ReactElement {
  return (
    <Section
      title="Invite"
      lead={inviteCode ? lead : "Any member can open this link."}
      actions={
        inviteCode && (
          <Action
            confirm={{
              question: "Replace the invite link?",
              consequence: "The one that you have handed out stops working.",
            }}
            run={reset}
          >
            Replace the link
          </Action>
        )
      }
    >
      <Copyable
        label="Invite link"
        text={location.origin + (inviteCode ? withInviteCode("/invite", inviteCode) : path)}
      />
    </Section>
  );
}
