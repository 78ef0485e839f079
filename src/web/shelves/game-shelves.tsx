import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { type GameRowFragment, type RosterFragment, ShelvesOfGame } from "../generated/operations.ts";
import { Facts, Section } from "../ui/page.tsx";
import { ShelfButtons } from "./shelf-buttons.tsx";

function namesIn(roster: RosterFragment | undefined): ReactElement | string {
  if (!roster?.edges.length) return roster ? "No one yet" : "…";
  return (
    <span className="chips">
      {roster.edges.map(({ node }) => (
        <Link key={node.id} to={`/players/${node.id}`}>
          {node.name}
        </Link>
      ))}
      {roster.pageInfo.hasNextPage && "and more"}
    </span>
  );
}

export function GameShelves({ game }: { game: GameRowFragment }): ReactElement {
  const shelves = useQuery(ShelvesOfGame, { variables: { id: game.id } }).data?.game;
  return (
    <Section title="Shelves" actions={<ShelfButtons game={game} refreshes />}>
      <Facts facts={{ "Owned by": namesIn(shelves?.owners), "Wanted by": namesIn(shelves?.wantedBy) }} />
    </Section>
  );
}
