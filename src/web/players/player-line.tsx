import type { ReactElement } from "react";
import { Link } from "react-router";
import type { PlayerNameFragment, PlayerRowFragment } from "../generated/operations.ts";
import { joinWithDots } from "../ui/format.ts";

/** Neighbouring ids land far apart on the colour wheel. */
const GOLDEN_ANGLE = 137.5;

export function PlayerLine({
  player: { id, name, username },
  detail,
}: {
  player: PlayerNameFragment;
  detail?: string;
}): ReactElement {
  const [initial] = new Intl.Segmenter().segment(name);
  return (
    <div className="body person">
      <span
        className="avatar"
        aria-hidden="true"
        style={{ background: `oklch(0.47 0.09 ${Number(id) * GOLDEN_ANGLE})` }}
      >
        {initial?.segment.toUpperCase()}
      </span>
      <div>
        <Link className="title" to={`/players/${id}`}>
          {name}
        </Link>
        <p className="muted">{joinWithDots(username, detail)}</p>
      </div>
    </div>
  );
}

export function PlayerBadges({ player }: { player: PlayerRowFragment }): ReactElement {
  return (
    <span className="chips">
      {player.role === "ADMIN" && <span className="badge good">Admin</span>}
      {player.role === "BOT" && <span className="badge">Bot</span>}
      {player.isSuspended && <span className="badge bad">Suspended</span>}
      <span className="badge gold">Rank {player.rank}</span>
    </span>
  );
}
