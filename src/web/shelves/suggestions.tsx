import { type ReactElement, useState } from "react";
import { Link, useNavigate } from "react-router";
import { useMutate } from "../client/use-mutate.ts";
import { lengthOf, playerRange } from "../games/game-facts.tsx";
import * as api from "../generated/operations.ts";
import { Cover } from "../pictures/cover.tsx";
import { Action } from "../ui/action.tsx";
import { count, joinWithDots, listOf } from "../ui/format.ts";
import { Section } from "../ui/page.tsx";

/** A poll offers this many of the best, until the host ticks others. */
const USUAL_OPTIONS = 3;

function namesOf(players: api.PlayerNameFragment[]): string {
  return listOf(players.map(({ name }) => name));
}

/** Shows the games that those seated could play, for a host to choose one or to put several to the vote. */
export function Suggestions({ session }: { session: api.FullSessionFragment }): ReactElement | null {
  const { id, hasGame, suggestions, playerCount, viewerCanManage } = session;
  const mutate = useMutate();
  const navigate = useNavigate();
  const [ticks, setTicks] = useState<Record<string, boolean>>({});
  const [isShown, setIsShown] = useState(!hasGame);
  if (suggestions.length === 0) return null;
  if (!isShown)
    return (
      <div className="actions">
        <button type="button" className="button" onClick={() => setIsShown(true)}>
          See what else would fit
        </button>
      </div>
    );
  const gameIds = suggestions
    .map(({ game }) => game.id)
    .filter((gameId, index) => ticks[gameId] ?? index < USUAL_OPTIONS);
  const offersPoll = viewerCanManage && suggestions.length > 1;

  async function openPoll(): Promise<void> {
    const input = { title: "What shall we play?", sessionId: id, options: gameIds.map((gameId) => ({ gameId })) };
    await navigate(`/polls/${(await mutate(api.CreatePoll, { input })).createPoll.id}`);
  }
  return (
    <Section
      title="What to play"
      lead={`From the shelves of those seated, for ${count(playerCount, "player")} and the time that you have.`}
      actions={
        offersPoll && gameIds.length > 1 && <Action run={openPoll}>{`Put ${gameIds.length} to the vote`}</Action>
      }
    >
      <ul className="list tight">
        {suggestions.map(({ game, owners, wantedBy }) => (
          <li key={game.id}>
            {offersPoll && (
              <label className="checkbox">
                <input
                  type="checkbox"
                  aria-label={`Offer ${game.name} in a poll`}
                  checked={gameIds.includes(game.id)}
                  onChange={({ target }) => setTicks({ ...ticks, [game.id]: target.checked })}
                />
              </label>
            )}
            {!viewerCanManage && <Cover id={game.id} picture={game.picture} shape="tile" />}
            <div className="body">
              <Link className="title" to={`/games/${game.id}`}>
                {game.name}
              </Link>
              <p className="muted">
                {joinWithDots(
                  wantedBy.length > 0 && `Wanted by ${namesOf(wantedBy)}`,
                  `Owned by ${namesOf(owners)}`,
                  playerRange(game),
                  lengthOf(game),
                )}
              </p>
            </div>
            {game.id === session.game.id ? (
              <span className="badge good">Chosen</span>
            ) : (
              viewerCanManage && (
                <Action run={() => mutate(api.UpdateSession, { id, input: { gameId: game.id } })}>Play this</Action>
              )
            )}
          </li>
        ))}
      </ul>
    </Section>
  );
}
