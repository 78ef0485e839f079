import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { Front, OwnAccount } from "../generated/operations.ts";
import { VerifyNotice } from "../mail/verify-notice.tsx";
import { EmailForm, PasswordForm } from "../settings/account-forms.tsx";
import { DataSection } from "../settings/data-section.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { ClubFront } from "./front-page.tsx";

/** Someone who awaits approval gets this in place of every member's page. */
export function WaitingPage(): ReactElement {
  const account = useQuery(OwnAccount).data?.account;
  const notice = (
    <>
      <p className="notice" role="status">
        You have asked to join, and the admins have been told. This page opens once one of them approves. If they turn
        you down, your account is deleted.
      </p>
      {account && <VerifyNotice {...account} />}
    </>
  );
  return (
    <Loaded result={useQuery(Front)}>
      {(front) => (
        <ClubFront {...{ front, notice }}>
          <EmailForm />
          <PasswordForm />
          <DataSection />
        </ClubFront>
      )}
    </Loaded>
  );
}
