import type { ReactElement } from "react";
import { Link } from "react-router";
import { IfShown } from "../app/parts.tsx";
import type { PlayerNameFragment, PlayerRowFragment } from "../generated/operations.ts";
import { Avatar, type Picture } from "../pictures/cover.tsx";
import { joinWithDots } from "../ui/format.ts";

export function PlayerLine({
  player: { id, name, username, picture },
  detail,
}: {
  player: PlayerNameFragment & { picture?: Picture };
  detail?: string;
}): ReactElement {
  return (
    <div className="body person">
      <Avatar {...{ id, name, picture }} />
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
    <span className="chips badges">
      {player.role === "ADMIN" && <span className="badge good">Admin</span>}
      {player.role === "BOT" && <span className="badge">Bot</span>}
      {player.isSuspended && <span className="badge bad">Suspended</span>}
      <IfShown part="QUESTS">
        <span className="badge gold">Rank {player.rank}</span>
      </IfShown>
    </span>
  );
}
