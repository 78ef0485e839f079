import type { ReactElement } from "react";
import { Link } from "react-router";
import type { FullGameFragment, RosterFragment } from "../generated/operations.ts";
import { Avatar } from "../pictures/cover.tsx";
import { Facts } from "../ui/page.tsx";

function namesIn({ edges, pageInfo }: RosterFragment): ReactElement | null {
  if (edges.length === 0) return null;
  return (
    <span className="chips">
      {edges.map(({ node }) => (
        <Link key={node.id} className="chip" to={`/players/${node.id}`}>
          <Avatar {...node} />
          {node.name}
        </Link>
      ))}
      {pageInfo.hasNextPage && "and more"}
    </span>
  );
}

export function GameShelves({ game: { owners, wantedBy } }: { game: FullGameFragment }): ReactElement {
  return <Facts facts={{ "Owned by": namesIn(owners), "Wanted by": namesIn(wantedBy) }} />;
}
