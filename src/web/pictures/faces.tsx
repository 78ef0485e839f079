import type { ReactElement } from "react";
import type { RosterFragment } from "../generated/operations.ts";
import { listOf } from "../ui/format.ts";
import { Avatar } from "./cover.tsx";

/** Shows the first of `total` people, and counts the rest. */
export function Faces({ people, total }: { people: RosterFragment; total: number }): ReactElement | null {
  const players = people.edges.map(({ node }) => node);
  const more = total - players.length;
  if (players.length === 0) return null;
  const names = listOf([...players.map(({ name }) => name), ...(more > 0 ? [`${more} more`] : [])]);
  return (
    <span className="faces" role="img" aria-label={names} title={names}>
      {players.map((player) => (
        <Avatar key={player.id} {...player} />
      ))}
      {more > 0 && <span className="avatar more" data-initial={`+${more}`} />}
    </span>
  );
}
