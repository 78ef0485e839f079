import { compact } from "es-toolkit";
import type { ReactElement } from "react";
import { useViewer } from "../app/viewer.tsx";
import { useMutate } from "../client/use-mutate.ts";
import * as api from "../generated/operations.ts";
import { PickPlayerButton } from "../players/pick-player-button.tsx";
import { Action } from "../ui/action.tsx";
import { TextArea } from "../ui/fields.tsx";
import { FormButton } from "../ui/form-button.tsx";
import { Values } from "../ui/form-values.ts";
import { count } from "../ui/format.ts";
import { Section } from "../ui/page.tsx";

interface Props {
  tournament: api.WholeTournamentFragment;
}

function EntryActions({ tournament: { id, entrants } }: Props): ReactElement {
  const mutate = useMutate();
  const namesIn = (values: Values): string[] =>
    compact(
      values
        .text("names")
        .split("\n")
        .map((name) => name.trim()),
    );
  return (
    <div className="actions">
      <Action tone={entrants.length === 0 ? "primary" : "plain"} run={() => mutate(api.AddEntrants, { id })}>
        Enter everyone seated
      </Action>
      <PickPlayerButton
        label="Enter a member"
        except={entrants.flatMap(({ player }) => player?.id ?? [])}
        onPick={(playerId) => mutate(api.AddEntrants, { id, playerIds: [playerId] })}
      />
      <FormButton
        label="Enter walk-ins"
        submit="Add"
        onSubmit={(values) => mutate(api.AddEntrants, { id, names: namesIn(values) })}
      >
        <TextArea name="names" label="Names" rows={5} required hint="One a line." />
      </FormButton>
    </div>
  );
}

export function Entrants({ tournament }: Props): ReactElement {
  const mutate = useMutate();
  const viewerId = useViewer().id;
  const { id, entrants, status, session, viewerEntrant, viewerCanManage } = tournament;
  const isOn = status !== "FINISHED";
  const takesEntries = isOn && !tournament.rounds.some(({ isKnockout }) => isKnockout);
  const enter = takesEntries && !viewerEntrant && session.viewerIsSeated && (
    <Action run={() => mutate(api.AddEntrants, { id, playerIds: [viewerId] })}>Enter myself</Action>
  );
  const lead = tournament.format === "KNOCKOUT" && "They are seeded in this order.";
  return (
    <Section
      title={count(entrants.filter(({ hasDropped }) => !hasDropped).length, "entrant")}
      lead={lead}
      actions={enter}
    >
      {viewerCanManage && takesEntries && <EntryActions tournament={tournament} />}
      {entrants.length > 0 && (
        <ul className="list tight">
          {entrants.map(({ id: entrantId, name, hasDropped }) => (
            <li key={entrantId}>
              <p className="body">
                {name} {hasDropped && <span className="badge">Dropped</span>}
              </p>
              {isOn && (viewerCanManage || entrantId === viewerEntrant?.id) && (
                <Action run={() => mutate(api.SetDropped, { id: entrantId, hasDropped: !hasDropped })}>
                  {hasDropped ? "Return" : "Drop"}
                </Action>
              )}
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}
