import { Armchair, Monitor } from "lucide-react";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { useMutate } from "../client/use-mutate.ts";
import * as api from "../generated/operations.ts";
import { PlayerLine } from "../players/player-line.tsx";
import { Action } from "../ui/action.tsx";
import { Label } from "../ui/label.tsx";
import { Menu } from "../ui/menu.tsx";
import { Section } from "../ui/page.tsx";
import { PagedList } from "../ui/paged-list.tsx";
import { TableCard } from "./table-card.tsx";
import { OpenTableButton, TableIdeas } from "./table-forms.tsx";

interface Props {
  night: api.FullSessionFragment;
}

function SeatAtMenu({
  night,
  name,
  who,
}: Props & { name: string; who: { playerId: string } | { guestId: string } }): ReactElement {
  const mutate = useMutate();
  return (
    <Menu label={`Seat ${name}`} icon={Armchair} isCompact>
      {night.tables
        .filter(({ seatsLeft }) => seatsLeft > 0)
        .map(({ id, displayName }) => (
          <Action key={id} run={() => mutate(api.JoinTable, { id, ...who })}>
            {displayName}
          </Action>
        ))}
    </Menu>
  );
}

function WithoutTable({ night }: Props): ReactElement | null {
  const { id, tables, playersWithoutTable } = night;
  const guests = night.guests.filter(
    (guest) => !tables.some((table) => table.guests.some((each) => each.id === guest.id)),
  );
  if (playersWithoutTable.totalCount + guests.length === 0) return null;
  return (
    <Section title="No table yet">
      {playersWithoutTable.totalCount > 0 && (
        <PagedList
          query={api.PlayersWithoutTable}
          variables={{ id }}
          pick={(data) => data.session?.playersWithoutTable}
          preview={playersWithoutTable}
          look="list tight"
        >
          {(player) => (
            <>
              <PlayerLine player={player} />
              <SeatAtMenu night={night} name={player.name} who={{ playerId: player.id }} />
            </>
          )}
        </PagedList>
      )}
      {guests.length > 0 && (
        <ul className="list tight">
          {guests.map((guest) => (
            <li key={guest.id}>
              <p className="body">{guest.name} (guest)</p>
              <SeatAtMenu night={night} name={guest.name} who={{ guestId: guest.id }} />
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}

/** A session with a game of its own gets its first table from its menu. */
export function TablesSection({ night }: Props): ReactElement | null {
  const mutate = useMutate();
  const { id, tables, hasGame, seriesId, viewerCanOpenTable } = night;
  const isHosting = night.viewerCanManage && viewerCanOpenTable;
  if (tables.length === 0 && (hasGame || !viewerCanOpenTable)) return null;
  const actions = (
    <>
      {tables.length > 0 && (
        <Link className="button compact" to={`/sessions/${id}/screen`} title="Show on a screen">
          <Label icon={Monitor}>Show on a screen</Label>
        </Link>
      )}
      {isHosting && seriesId && tables.length === 0 && (
        <Action run={() => mutate(api.CopyTables, { id })}>Copy the last date's</Action>
      )}
      <OpenTableButton night={night} />
    </>
  );
  return (
    <>
      <Section title="Tables" actions={actions}>
        {tables.length > 0 && (
          <ul className="list">
            {tables.map((table) => (
              <TableCard key={table.id} {...{ night, table }} />
            ))}
          </ul>
        )}
        {isHosting && <TableIdeas night={night} />}
      </Section>
      {isHosting && tables.length > 0 && <WithoutTable night={night} />}
    </>
  );
}
