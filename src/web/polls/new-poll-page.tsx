import { skipToken, useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { useNavigate, useSearchParams } from "react-router";
import { useMutate } from "../client/use-mutate.ts";
import { CreatePoll, SessionName } from "../generated/operations.ts";
import { Field } from "../ui/fields.tsx";
import type { Values } from "../ui/form-values.ts";
import { Form } from "../ui/form.tsx";
import { Page } from "../ui/page.tsx";
import { DeadlineFields, instantIn } from "./option-fields.tsx";
import { OptionListFields, optionsIn } from "./option-list-fields.tsx";

export function NewPollPage(): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const navigate = useNavigate();
  const sessionId = useSearchParams()[0].get("session");
  const session = useQuery(SessionName, sessionId ? { variables: { id: sessionId } } : skipToken).data?.session;

  async function create(values: Values): Promise<void> {
    const input = {
      title: values.text("title"),
      options: optionsIn(values),
      closesAt: instantIn(values, "closesAt"),
      sessionId,
    };
    const { createPoll } = await mutate(CreatePoll, { input });
    await navigate(`/polls/${createPoll.id}`, { replace: true });
  }

  return (
    <Page
      title="Create a poll"
      lead={
        sessionId
          ? `The option that you choose in the end changes “${session?.displayName ?? "this session"}”.`
          : "The option that you choose in the end becomes a session."
      }
    >
      <div className="card narrow">
        <Form submit="Create poll" onSubmit={create}>
          <Field name="title" label="Title" required />
          <OptionListFields firstKind={sessionId ? "games" : "times"} />
          <DeadlineFields />
        </Form>
      </div>
    </Page>
  );
}
