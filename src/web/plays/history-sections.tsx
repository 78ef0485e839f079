import { useQuery } from "@apollo/client/react";
import { type ReactElement, useState } from "react";
import { useMutate } from "../client/use-mutate.ts";
import * as api from "../generated/operations.ts";
import { useViewer } from "../app/viewer.tsx";
import { PickPlayerButton } from "../players/pick-player-button.tsx";
import { Action } from "../ui/action.tsx";
import { count } from "../ui/format.ts";
import { Section } from "../ui/page.tsx";
import { toast } from "../ui/toast.tsx";

const NAMES_AT_FIRST = 10;

function Sharing({ hidden, shared }: Record<"hidden" | "shared", number>): ReactElement {
  const mutate = useMutate();
  const share = (isShared: boolean): Promise<unknown> => mutate(api.ShareImportedDetails, { isShared });
  return (
    <Section title="Who sees the details" isCard>
      <p>
        The club sees the games, dates and scores of your imported plays.
        {hidden > 0 && ` Only you see the comments, locations and names in ${count(hidden, "play")}.`}
        {shared > 0 && ` Everyone sees the comments, locations and names in ${count(shared, "play")}.`}
      </p>
      <div className="actions">
        {hidden > 0 && (
          <Action
            confirm={{
              question: `Share the details of ${count(hidden, "play")}?`,
              consequence: "Every member can then read their comments, their locations and your friends' names.",
            }}
            run={() => share(true)}
          >
            Share with the club
          </Action>
        )}
        {shared > 0 && <Action run={() => share(false)}>Keep to myself</Action>}
      </div>
    </Section>
  );
}

function PlainNames({ names }: { names: api.MyHistoryQuery["myPlainNames"] }): ReactElement {
  const mutate = useMutate();
  const [showsAll, setShowsAll] = useState(false);
  async function link(name: string, playerId: string): Promise<void> {
    toast(`Linked ${count((await mutate(api.LinkPlainName, { name, playerId })).linkPlainName, "play")}.`);
  }
  return (
    <Section title="Names in your plays" lead="When one of them joins the club, give them their results.">
      <ul className="list">
        {(showsAll ? names : names.slice(0, NAMES_AT_FIRST)).map(({ name, plays }) => (
          <li key={name}>
            <div className="body">
              <span className="title">{name}</span>
              <p className="muted">{count(plays, "play")}</p>
            </div>
            <PickPlayerButton
              label="Link to a member"
              title={`Who is ${name}?`}
              submit="Link"
              onPick={(playerId) => link(name, playerId)}
            >
              <p>
                The member takes the place of {name} in {count(plays, "play")}, for good. They are told once, and can
                take their name off. A play that was confirmed must be confirmed again.
              </p>
            </PickPlayerButton>
          </li>
        ))}
      </ul>
      {!showsAll && names.length > NAMES_AT_FIRST && (
        <button type="button" className="button" onClick={() => setShowsAll(true)}>
          Show all {names.length}
        </button>
      )}
    </Section>
  );
}

/** Offers what can be done to all of the viewer's plays at once. */
export function HistorySections(): ReactElement | null {
  const { data } = useQuery(api.MyHistory, { variables: { id: useViewer().id } });
  if (!data) return null;
  const [hidden, shared] = [data.hidden.totalCount, data.shared.totalCount];
  return (
    <>
      {hidden + shared > 0 && <Sharing {...{ hidden, shared }} />}
      {data.myPlainNames.length > 0 && <PlainNames names={data.myPlainNames} />}
    </>
  );
}
