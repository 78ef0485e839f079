import type { ReactElement } from "react";
import { Link } from "react-router";
import type { PollRowFragment } from "../generated/operations.ts";
import { count, joinWithDots } from "../ui/format.ts";
import { progressOf } from "./wording.ts";

function Standing({ poll: { isClosed, viewerCanVote, options } }: { poll: PollRowFragment }): ReactElement | null {
  if (isClosed) return <span className="badge">Closed</span>;
  if (options.some(({ viewerAnswer }) => viewerAnswer)) return <span className="badge good">Answered</span>;
  return viewerCanVote ? <span className="badge gold">Not answered</span> : null;
}

export function PollRow({ poll }: { poll: PollRowFragment }): ReactElement {
  const { id, title, author, options } = poll;
  return (
    <div className="body">
      <div className="chips">
        <Link className="title covers-row" to={`/polls/${id}`}>
          {title}
        </Link>
        <Standing poll={poll} />
      </div>
      <p className="muted">
        {joinWithDots(count(options.length, "option"), author && `by ${author.name}`, progressOf(poll))}
      </p>
    </div>
  );
}

export function PollRows({ polls }: { polls: PollRowFragment[] }): ReactElement {
  return (
    <ul className="list">
      {polls.map((poll) => (
        <li key={poll.id}>
          <PollRow poll={poll} />
        </li>
      ))}
    </ul>
  );
}
