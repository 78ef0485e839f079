import { uniqBy } from "es-toolkit";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { useViewer } from "../app/viewer.tsx";
import type { Answer, PollTallyFragment } from "../generated/operations.ts";
import { count, formatClock, formatDay } from "../ui/format.ts";
import { ANSWER_WORDS } from "./wording.ts";

function OptionHeading({ option: { startsAt, game, yes } }: { option: PollTallyFragment }): ReactElement {
  return (
    <th scope="col">
      {startsAt && (
        <time dateTime={startsAt}>
          <b>{formatDay(startsAt)}</b> {formatClock(startsAt)}
        </time>
      )}{" "}
      {game && <b title={game.name}>{game.name}</b>} {yes} yes
    </th>
  );
}

function Cell({ answer }: { answer: Answer | undefined }): ReactElement {
  return <td className={answer?.toLowerCase()}>{answer && ANSWER_WORDS[answer]}</td>;
}

/** Has a row for each voter, the viewer's first. The names and the options stay in sight while it scrolls. */
export function VoteGrid({ options }: { options: PollTallyFragment[] }): ReactElement {
  const viewerId = useViewer().id;
  const voters = uniqBy(
    options.flatMap(({ votes }) => votes.map(({ player }) => player)),
    ({ id }) => id,
  ).sort((a, b) => Number(b.id === viewerId) - Number(a.id === viewerId) || a.name.localeCompare(b.name));
  if (voters.length === 0) return <p className="empty">No one has answered yet.</p>;
  return (
    <div className="vote-grid" role="group" aria-label="Answers by player" tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th scope="col">{count(voters.length, "player")}</th>
            {options.map((option) => (
              <OptionHeading key={option.id} option={option} />
            ))}
          </tr>
        </thead>
        <tbody>
          {voters.map(({ id, name, username }) => (
            <tr key={id}>
              <th scope="row">
                <Link to={`/players/${id}`} title={username}>
                  {name}
                </Link>
              </th>
              {options.map((option) => (
                <Cell key={option.id} answer={option.votes.find(({ player }) => player.id === id)?.answer} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
