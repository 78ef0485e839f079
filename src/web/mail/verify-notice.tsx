import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { useViewer } from "../app/viewer.tsx";
import { useMutate } from "../client/use-mutate.ts";
import { About, OwnAccount, RequestEmailVerification } from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { toast } from "../ui/toast.tsx";

export function VerifyNotice(): ReactElement | null {
  const mutate = useMutate();
  const { email } = useViewer();
  const sendsEmail = useQuery(About).data?.about.sendsEmail;
  const account = useQuery(OwnAccount, { skip: !sendsEmail }).data?.account;
  if (account?.isEmailVerified !== false) return null;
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
