import { maxBy } from "es-toolkit";
import { type ReactElement, useState } from "react";
import { useViewer } from "../app/viewer.tsx";
import { Failure } from "../client/failure.ts";
import { useAbout } from "../client/use-about.ts";
import { useMutate } from "../client/use-mutate.ts";
import { GamePicker } from "../games/game-picker.tsx";
import * as api from "../generated/operations.ts";
import { EndFields } from "../sessions/end-fields.tsx";
import { Checkbox, Field, type Options, Select } from "../ui/fields.tsx";
import type { Values } from "../ui/form-values.ts";
import { Form, useTyped } from "../ui/form.tsx";
import { VIEWER_ZONE } from "../ui/format.ts";
import { fromZonedInputs } from "../ui/zoned-time.ts";
import { dayAfter, optionIn, TimeFields } from "./option-fields.tsx";
import { nameOfOption, tallyOf } from "./wording.ts";

const USUAL_SEATS = 4;
const SEATING = "Those who said yes are seated in the order of their votes, and wait in line once it is full.";

interface Props {
  poll: api.PollDetailsFragment;
}

/** Asks for what the chosen option does not say about the session that it becomes. */
function NewSessionFields({ option }: { option: api.PollTallyFragment }): ReactElement {
  const [seats, setSeats] = useState<string>();
  const { startsAt = "", startsAtTime = "" } = useTyped();
  const start = option.startsAt ?? fromZonedInputs(startsAt, startsAtTime, VIEWER_ZONE);
  const saidNo = option.viewerAnswer === "NO";
  return (
    <>
      <Field name="title" label="Title" />
      {!option.startsAt && <TimeFields name="startsAt" start={dayAfter(null)} />}
      <EndFields start={start} zone={VIEWER_ZONE} />
      {!option.game && <GamePicker name="gameId" />}
      <Field
        name="capacity"
        label="Seats"
        type="number"
        min={1}
        required
        isShort
        value={seats ?? Math.max(option.yes + (option.viewerAnswer === "YES" || saidNo ? 0 : 1), USUAL_SEATS)}
        onChange={({ target }) => setSeats(target.value)}
      />

      <Field name="location" label="Place" />
      {saidNo ? (
        <p className="muted">You said no to this, so you host it without a seat.</p>
      ) : (
        <Checkbox name="ownerTakesSeat" label="Keep a seat for me" defaultChecked />
      )}
    </>
  );
}

/** Lets the host decide on those who said no and are in the session. Only the owner can give up their own seat. */
function NoVoterFields({ poll, option }: Props & { option: api.PollTallyFragment }): ReactElement | null {
  const viewerId = useViewer().id;
  if (option.noVotersInSession.length === 0) return null;
  return (
    <fieldset className="form">
      <legend>These said no, and have a seat or a place in line</legend>
      <p className="muted">Tick those who should make room. They are told, and can join again.</p>
      {option.noVotersInSession.map(({ id, name }) =>
        id === poll.session?.owner?.id && id !== viewerId ? (
          <p key={id}>{name} owns the session, and stays.</p>
        ) : (
          <Checkbox key={id} name="unseatIds" value={id} label={name} />
        ),
      )}
    </fieldset>
  );
}

function consequenceOf({ isForSession, session }: Props["poll"], option: api.PollTallyFragment | undefined): string {
  if (!option) return "The voting ends, and no session is made or changed.";
  if (!isForSession) return `This makes a session. ${SEATING}`;
  return `“${session?.displayName ?? "The session"}” changes to ${nameOfOption(option)}. ${SEATING}`;
}

export function ClosePollForm({ poll, close }: Props & { close: () => void }): ReactElement {
  const mutate = useMutate();
  const timeZone = useAbout()?.timeZone ?? VIEWER_ZONE;
  const coming = poll.options.filter(({ hasPassed }) => !hasPassed);
  // A maybe only breaks a tie.
  const [optionId, setOptionId] = useState(maxBy(coming, ({ yes, maybe }) => yes + maybe / (maybe + 1))?.id ?? "");
  const option = poll.options.find(({ id }) => id === optionId);
  const makesSession = option !== undefined && !poll.isForSession;
  const choices: Options = coming.map((each) => [each.id, `${nameOfOption(each)} (${tallyOf(each)})`]);
  if (!poll.isClosed) choices.push(["", "Nothing"]);

  async function submit(values: Values): Promise<void> {
    if (optionId && !option) throw new Failure("That option has been removed. Choose another.", "optionId");
    const session = {
      ...optionIn(values),
      title: values.optional("title"),
      capacity: Number(values.text("capacity")),
      durationMinutes: Number(values.text("durationMinutes")),
      location: values.optional("location"),
      ownerTakesSeat: values.has("ownerTakesSeat"),
      timeZone,
    };
    await mutate(api.ClosePoll, {
      id: poll.id,
      optionId: option?.id,
      session: makesSession ? session : null,
      unseatIds: values.list("unseatIds"),
    });
    close();
  }

  return (
    <Form
      submit={makesSession ? "Create session" : option ? "Change the session" : "Close the poll"}
      saved={{ title: poll.title }}
      onSubmit={submit}
      onCancel={close}
    >
      <Select
        name="optionId"
        label="Choose"
        options={choices}
        value={optionId}
        onChange={({ target }) => setOptionId(target.value)}
      />
      <p>{consequenceOf(poll, option)}</p>
      {makesSession && <NewSessionFields option={option} />}
      {option && <NoVoterFields key={option.id} poll={poll} option={option} />}
    </Form>
  );
}
