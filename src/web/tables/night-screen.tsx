import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { useParams } from "react-router";
import { useRefetchOn } from "../client/use-live.ts";
import * as api from "../generated/operations.ts";
import { listOf } from "../ui/format.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Missing } from "../ui/page.tsx";
import { VenueScreen } from "../ui/venue-screen.tsx";
import { namesAt, wordTable } from "./table-card.tsx";

function Board({ night }: { night: api.NightTablesFragment }): ReactElement {
  const { id, displayName, tables, playersWithoutTable: unplaced } = night;
  useRefetchOn(api.SessionChanged, { id });
  const names = unplaced.edges.map(({ node }) => node.name);
  const more = unplaced.totalCount - names.length;
  return (
    <VenueScreen title={displayName} back={`/sessions/${id}`} corner={night.isCancelled && "Cancelled"}>
      <ul className="screen-cards">
        {tables.map((table) => (
          <li key={table.id} className="card">
            <h2>{table.displayName}</h2>
            <p className="when">{wordTable(table, night)}</p>
            <p>{namesAt(table).join(", ")}</p>
          </li>
        ))}
      </ul>
      {names.length > 0 && (
        <p>
          <strong>No table yet:</strong> {listOf([...names, ...(more > 0 ? [`${more} more`] : [])])}
        </p>
      )}
    </VenueScreen>
  );
}

export function NightScreenPage(): ReactElement {
  const { id = "" } = useParams();
  return (
    <Loaded result={useQuery(api.NightScreen, { variables: { id } })}>
      {({ session }) => (session ? <Board night={session} /> : <Missing what="session" />)}
    </Loaded>
  );
}
