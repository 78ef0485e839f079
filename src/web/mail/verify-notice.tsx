import type { ReactElement } from "react";
import { useViewer } from "../app/viewer.tsx";
import { useAbout } from "../client/use-about.ts";
import { useMutate } from "../client/use-mutate.ts";
import { RequestEmailVerification } from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { toast } from "../ui/toast.tsx";

export function VerifyNotice({ isEmailVerified }: { isEmailVerified: boolean }): ReactElement | null {
  const mutate = useMutate();
  const { email } = useViewer();
  const sendsEmail = useAbout()?.sendsEmail;
  if (!sendsEmail || isEmailVerified) return null;
  async function send(): Promise<void> {
    if ((await mutate(RequestEmailVerification, {})).requestEmailVerification) toast("A link is on its way.");
  }
  return (
    <p className="notice">
      You get no notifications or password resets by e-mail until you confirm {email}.
      <Action run={send}>Send me a link</Action>
    </p>
  );
}
