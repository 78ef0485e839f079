import { useApolloClient } from "@apollo/client/react";
import type { ReactElement } from "react";
import { IfShown } from "../app/parts.tsx";
import { endLogin } from "../client/token.ts";
import { useMutate } from "../client/use-mutate.ts";
import { DeleteAccount, MyData } from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import { Form } from "../ui/form.tsx";
import { Section } from "../ui/page.tsx";
import { saveFile } from "../ui/save-file.ts";
import { ConfirmField } from "./confirm-field.tsx";

export function DataSection(): ReactElement {
  const client = useApolloClient();
  const mutate = useMutate({ refreshes: false });
  async function download(): Promise<void> {
    const { data } = await client.query({ query: MyData, fetchPolicy: "no-cache" });
    saveFile("my-guildhall-data.json", new Blob([data?.myData ?? ""], { type: "application/json" }));
  }
  return (
    <Section title="Your data" lead="Take a copy of all that is stored about you, or leave for good." isCard>
      <div className="actions">
        <Action run={download}>Download my data</Action>
        <DialogButton label="Delete my account" title="Delete your account?">
          {(close) => (
            <Form
              submit="Delete for good"
              tone="danger"
              onCancel={close}
              onSubmit={(values) => mutate(DeleteAccount, { password: values.text("password") }).then(endLogin)}
            >
              <ul className="bullets">
                <li>
                  Your profile, picture, notifications, votes, shelf, logins, linked accounts and calendar address are
                  deleted.
                </li>
                <li>
                  Your seats are freed. Your coming sessions pass to a co-host or a seated player, or are deleted if
                  there is none.
                </li>
                <IfShown part="PLAYS">
                  <li>Your ratings and imported plays are deleted.</li>
                </IfShown>
                <IfShown part="QUESTS">
                  <li>
                    Your points and the unfinished quests that you posted are deleted, and the one that you hold returns
                    to the board.
                  </li>
                </IfShown>
                <IfShown part="ARCADE">
                  <li>Your mazes and worlds are deleted, and so are the matches that you played alone.</li>
                </IfShown>
                <li>
                  What else you added or took part in stays, without your name: games, covers, past sessions, comments,
                  polls and results.
                </li>
              </ul>
              <ConfirmField />
            </Form>
          )}
        </DialogButton>
      </div>
    </Section>
  );
}
