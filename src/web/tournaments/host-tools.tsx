import { groupBy } from "es-toolkit";
import type { ReactElement } from "react";
import { useNavigate } from "react-router";
import { useMutate } from "../client/use-mutate.ts";
import * as api from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { Field } from "../ui/fields.tsx";
import { FormButton } from "../ui/form-button.tsx";
import { Values } from "../ui/form-values.ts";

interface Props {
  tournament: api.WholeTournamentFragment;
}

/** Returns those who can play the next round, the leader first. */
function remainingIn({ standings, rounds }: api.WholeTournamentFragment): api.EntrantNameFragment[] {
  const last = rounds.at(-1);
  const winnerIds = last?.pairings.flatMap(({ seats }) =>
    seats.filter(({ place }) => place === 1).map(({ entrant }) => entrant.id),
  );
  return standings
    .map(({ entrant }) => entrant)
    .filter(({ id, hasDropped }) => !hasDropped && (!last?.isKnockout || winnerIds?.includes(id)));
}

function isBetweenRounds({ status, session, rounds }: api.WholeTournamentFragment): boolean {
  return (
    status !== "FINISHED" &&
    !session.isCancelled &&
    (rounds.at(-1)?.pairings.every(({ hasResult }) => hasResult) ?? true)
  );
}

function PairByHandButton({ tournament }: Props): ReactElement {
  const mutate = useMutate();
  const remaining = remainingIn(tournament);
  const size = tournament.rounds.at(-1)?.isKnockout ? 2 : tournament.tableSize;
  function pair(values: Values): Promise<unknown> {
    const seated = remaining.filter(({ id }) => values.optional(id) !== null);
    const tables = Object.values(groupBy(seated, ({ id }) => Number(values.text(id)))).map((table) =>
      table.map(({ id }) => id),
    );
    return mutate(api.PairRound, { id: tournament.id, tables });
  }
  return (
    <FormButton label="Pair by hand" submit="Pair" onSubmit={pair}>
      <p>Give each a table's number. Someone alone at one has a bye, and someone with none misses the round.</p>
      {remaining.map(({ id, name }, index) => (
        <Field
          key={id}
          name={id}
          label={name}
          type="number"
          min={1}
          isShort
          defaultValue={Math.floor(index / size) + 1}
        />
      ))}
    </FormButton>
  );
}

/** Offers what can come after a round that has all its results. */
export function NextSteps({ tournament }: Props): ReactElement | null {
  const mutate = useMutate();
  const { id, rounds, format, viewerCanManage } = tournament;
  if (!viewerCanManage || !isBetweenRounds(tournament)) return null;
  const left = remainingIn(tournament).length;
  const canCut = format !== "KNOCKOUT" && left > 1 && rounds.length > 0 && !rounds.at(-1)?.isKnockout;
  return (
    <div className="actions answers">
      {left > 1 && (
        <Action tone="primary" run={() => mutate(api.PairRound, { id })}>{`Pair round ${rounds.length + 1}`}</Action>
      )}
      {canCut && (
        <FormButton
          label="Cut to a knockout"
          submit="Cut"
          onSubmit={(values) => mutate(api.CutToKnockout, { id, top: Number(values.text("top")) })}
        >
          <Field
            name="top"
            label="How many go on"
            type="number"
            min={2}
            max={left}
            required
            defaultValue={Math.min(left, 4)}
          />
        </FormButton>
      )}
      {rounds.length > 0 && (
        <Action tone={left > 1 ? "plain" : "primary"} run={() => mutate(api.FinishTournament, { id })}>
          Finish
        </Action>
      )}
    </div>
  );
}

export function HostMenuItems({ tournament }: Props): ReactElement {
  const mutate = useMutate();
  const navigate = useNavigate();
  const { id, rounds, status, session } = tournament;
  const number = rounds.length;
  return (
    <>
      {isBetweenRounds(tournament) && remainingIn(tournament).length > 1 && (
        <PairByHandButton tournament={tournament} />
      )}
      {status === "RUNNING" && (
        <Action
          confirm={{ question: `Undo round ${number}?`, consequence: "Its pairings go, with their results and plays." }}
          run={() => mutate(api.UndoRound, { id, number })}
        >
          Undo the round
        </Action>
      )}
      {status === "FINISHED" && <Action run={() => mutate(api.ReopenTournament, { id })}>Reopen</Action>}
      <Action
        confirm={{
          question: "Delete this tournament?",
          consequence: "Its rounds and standings go for good. Its results stay as plays.",
        }}
        run={() =>
          mutate(api.DeleteTournament, { id }).then(() => navigate(`/sessions/${session.id}`, { replace: true }))
        }
      >
        Delete
      </Action>
    </>
  );
}
