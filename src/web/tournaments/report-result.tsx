import { Fragment, type ReactElement, useState } from "react";
import { useMutate } from "../client/use-mutate.ts";
import * as api from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import { Field } from "../ui/fields.tsx";
import { Values } from "../ui/form-values.ts";
import { Form } from "../ui/form.tsx";

interface Props {
  pairing: api.PairingRowFragment;
  isKnockout: boolean;
}

/** Each is the winner's games, and the loser's. */
const WINS = [
  [1, 0],
  [2, 0],
  [2, 1],
] as const;

function QuickResults({ pairing: { id, seats }, isKnockout, close }: Props & { close: () => void }): ReactElement {
  const mutate = useMutate();
  function report(gamesOf: (entrantId: string) => number, drawnGames = 0): Promise<void> {
    const results = seats.map(({ entrant }) => ({ entrantId: entrant.id, gamesWon: gamesOf(entrant.id) }));
    return mutate(api.ReportResult, { id, results, drawnGames }).then(close);
  }
  return (
    <>
      {seats.map(({ entrant }) => (
        <div key={entrant.id} role="group" aria-label={`${entrant.name} won`}>
          <p className="list-heading">{entrant.name} won</p>
          <div className="actions answers">
            {WINS.map(([won, lost]) => (
              <Action
                key={won + lost}
                run={() => report((each) => (each === entrant.id ? won : lost))}
              >{`${won}–${lost}`}</Action>
            ))}
          </div>
        </div>
      ))}
      {!isKnockout && (
        <div role="group" aria-label="A draw">
          <p className="list-heading">A draw</p>
          <div className="actions answers">
            <Action run={() => report(() => 0, 1)}>Drawn game</Action>
            <Action run={() => report(() => 1)}>1–1</Action>
          </div>
        </div>
      )}
    </>
  );
}

function ResultForm({
  pairing: { id, seats, drawnGames },
  close,
}: Pick<Props, "pairing"> & { close: () => void }): ReactElement {
  const mutate = useMutate();
  const isDuel = seats.length === 2;
  const figure = isDuel ? "gamesWon" : "place";
  function save(values: Values): Promise<void> {
    const results = seats.map(({ entrant }) => ({
      entrantId: entrant.id,
      [figure]: values.number(`figure${entrant.id}`),
      score: values.number(`score${entrant.id}`),
    }));
    return mutate(api.ReportResult, { id, results, drawnGames: values.number("drawnGames") ?? 0 }).then(close);
  }
  return (
    <Form submit="Save" onSubmit={save} onCancel={close}>
      {seats.map(({ entrant, score, ...seat }) => (
        <Fragment key={entrant.id}>
          <Field
            name={`figure${entrant.id}`}
            label={`${entrant.name}: ${isDuel ? "games won" : "place"}`}
            type="number"
            min={isDuel ? 0 : 1}
            required
            isShort
            defaultValue={seat[figure] ?? ""}
          />
          <Field
            name={`score${entrant.id}`}
            label={`${entrant.name}: score`}
            type="number"
            step="any"
            isShort
            defaultValue={score ?? ""}
          />
        </Fragment>
      ))}
      {isDuel && (
        <Field name="drawnGames" label="Drawn games" type="number" min={0} isShort defaultValue={drawnGames} />
      )}
    </Form>
  );
}

function ResultChoices({ close, ...props }: Props & { close: () => void }): ReactElement {
  const [isTyping, setIsTyping] = useState(props.pairing.seats.length > 2);
  if (isTyping) return <ResultForm pairing={props.pairing} close={close} />;
  return (
    <>
      <QuickResults {...props} close={close} />
      <button type="button" className="button" onClick={() => setIsTyping(true)}>
        Another result, or scores
      </button>
    </>
  );
}

export function ResultButton({ isMain = false, ...props }: Props & { isMain?: boolean }): ReactElement {
  const { hasResult, tableNumber } = props.pairing;
  return (
    <DialogButton
      label={hasResult ? "Correct" : "Report"}
      title={`The result of table ${tableNumber}`}
      tone={isMain ? "primary" : "plain"}
    >
      {(close) => <ResultChoices {...props} close={close} />}
    </DialogButton>
  );
}
