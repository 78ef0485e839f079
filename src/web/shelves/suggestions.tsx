import { useQuery } from "@apollo/client/react";
import { type ReactElement, useState } from "react";
import { Link, useNavigate } from "react-router";
import { useMutate } from "../client/use-mutate.ts";
import { lengthOf, playerRange } from "../games/game-facts.tsx";
import * as api from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { count, joinWithDots } from "../ui/format.ts";
import { Section } from "../ui/page.tsx";

/** A poll offers this many of the best, until the host ticks others. */
const USUAL_OPTIONS = 3;

function listOf(players: api.PlayerNameFragment[]): string {
  return new Intl.ListFormat("en-GB").format(players.map(({ name }) => name));
}

/** Shows the games that those seated could play, for a host to choose one or to put several to the vote. */
export function Suggestions({ session }: { session: api.FullSessionFragment }): ReactElement | null {
  const { id, hasGame, playerCount, viewerCanManage } = session;
  const mutate = useMutate();
  const navigate = useNavigate();
  const [ticks, setTicks] = useState<Record<string, boolean>>({});
  const suggestions = useQuery(api.Suggestions, { variables: { id } }).data?.session?.suggestions;
  if (!suggestions || (suggestions.length === 0 && hasGame)) return null;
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
      {suggestions.length === 0 ? (
        <p className="empty">
          No one here owns a game that fits. <Link to="/games">Mark yours</Link>, or{" "}
          <Link to="/import">import your shelf</Link>.
        </p>
      ) : (
        <ul className="list">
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
              <div className="body">
                <Link className="title" to={`/games/${game.id}`}>
                  {game.name}
                </Link>
                <p className="muted">
                  {joinWithDots(
                    wantedBy.length > 0 && `Wanted by ${listOf(wantedBy)}`,
                    `Owned by ${listOf(owners)}`,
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
      )}
    </Section>
  );
}
