import { Share2 } from "lucide-react";
import type { ReactElement } from "react";
import { Action } from "../ui/action.tsx";
import { Copyable } from "../ui/copyable.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import { withInviteCode } from "./invite-code.ts";

interface Props {
  name: string;
  /** What has no code is public, and its own `path` is the link. */
  inviteCode: string | null | undefined;
  path: string;
  /** Says what the code opens. */
  reach: string;
  reset: () => Promise<unknown>;
}

export function ShareButton({ name, inviteCode, path, reach, reset }: Props): ReactElement {
  const url = location.origin + (inviteCode ? withInviteCode("/invite", inviteCode) : path);
  // Closing the device's own sheet counts as a failure.
  const send = (): Promise<void> => navigator.share({ title: name, url }).catch(() => undefined);
  return (
    <DialogButton label="Share" icon={Share2}>
      {() => (
        <>
          <p>{inviteCode ? reach : "Any member can open this link."}</p>
          <Copyable label="Invite link" text={url} />
          <div className="actions">
            {"share" in navigator && (
              <Action tone="primary" run={send}>
                Send with an app
              </Action>
            )}
            {inviteCode && (
              <Action
                confirm={{
                  question: "Replace the invite link?",
                  consequence: "The one that you have handed out stops working.",
                }}
                run={reset}
              >
                Replace the link
              </Action>
            )}
          </div>
        </>
      )}
    </DialogButton>
  );
}
