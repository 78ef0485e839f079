import { type ReactElement, useState } from "react";
import { useNavigate } from "react-router";
import { useMutate } from "../client/use-mutate.ts";
import { AddPollOption, DeletePoll, type PollDetailsFragment, ReopenPoll } from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import { FormButton } from "../ui/form-button.tsx";
import { Form } from "../ui/form.tsx";
import { ClosePollForm } from "./close-poll-form.tsx";
import {
  dayAfter,
  DeadlineFields,
  instantIn,
  KindSelect,
  MAX_OPTIONS,
  OptionFields,
  optionIn,
  type OptionKind,
} from "./option-fields.tsx";
import { obstacleOf } from "./wording.ts";

interface Props {
  poll: PollDetailsFragment;
}

function AddOptionForm({ poll: { id, options }, close }: Props & { close: () => void }): ReactElement {
  const mutate = useMutate();
  const [last] = useState(options.at(-1));
  const [kind, setKind] = useState<OptionKind>(last?.game ? (last.startsAt ? "both" : "games") : "times");
  return (
    <Form
      submit="Add"
      onSubmit={(values) => mutate(AddPollOption, { id, option: optionIn(values) }).then(close)}
      onCancel={close}
    >
      <KindSelect kind={kind} onChange={setKind} />
      <OptionFields kind={kind} start={dayAfter(last?.startsAt)} />
    </Form>
  );
}

function ReopenButton({ poll: { id } }: Props): ReactElement {
  const mutate = useMutate();
  return (
    <FormButton
      label="Reopen"
      title="Reopen the poll"
      onSubmit={(values) => mutate(ReopenPoll, { id, closesAt: instantIn(values, "closesAt") ?? undefined })}
    >
      <p>
        The voting goes on, with the answers given so far. A deadline that is still ahead stays, unless you set another.
      </p>
      <DeadlineFields />
    </FormButton>
  );
}

export function PollTools({ poll }: Props): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const navigate = useNavigate();
  const { id, title, isClosed, chosen, options } = poll;
  const isUndecided = !chosen && !obstacleOf(poll);
  const hasChoice = !isClosed || options.some(({ hasPassed }) => !hasPassed);
  async function remove(): Promise<void> {
    await mutate(DeletePoll, { id });
    await navigate("/polls", { replace: true });
  }
  return (
    <>
      {!isClosed && options.length < MAX_OPTIONS && (
        <DialogButton label="Add an option">{(close) => <AddOptionForm poll={poll} close={close} />}</DialogButton>
      )}
      <Action
        confirm={{ question: `Delete “${title}”?`, consequence: "Its answers go with it. No session is changed." }}
        run={remove}
      >
        Delete
      </Action>
      {isUndecided && isClosed && <ReopenButton poll={poll} />}
      {isUndecided && hasChoice && (
        <DialogButton label={isClosed ? "Choose an option" : "Close and choose"} tone="primary">
          {(close) => <ClosePollForm poll={poll} close={close} />}
        </DialogButton>
      )}
    </>
  );
}
