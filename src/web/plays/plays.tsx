import { useApolloClient } from "@apollo/client/react";
import { Plus } from "lucide-react";
import type { ReactElement } from "react";
import { Link, Route, Routes } from "react-router";
import { useViewer } from "../app/viewer.tsx";
import { MyPlaysCsv } from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { ChipFilter, useFilters } from "../ui/filters.tsx";
import { Label } from "../ui/label.tsx";
import { Menu } from "../ui/menu.tsx";
import { Missing, Page } from "../ui/page.tsx";
import { saveCsv } from "../ui/save-file.ts";
import { EditPlayPage, NewPlayPage } from "./play-form-pages.tsx";
import { PlayPage } from "./play-page.tsx";
import { PlayList } from "./play-row.tsx";

function PlaysPage(): ReactElement {
  const client = useApolloClient();
  const [params] = useFilters();
  const { id } = useViewer();
  async function download(): Promise<void> {
    const { data } = await client.query({ query: MyPlaysCsv, fetchPolicy: "no-cache" });
    saveCsv("my-plays.csv", data?.myPlaysCsv ?? "");
  }
  return (
    <Page
      title="Plays"
      actions={
        <>
          <Link className="button primary" to="/plays/new">
            <Label icon={Plus}>Log a play</Label>
          </Link>
          <Menu label="More" isCompact>
            <Action run={download}>Download mine</Action>
            <Link className="button" to="/import">
              Import
            </Link>
          </Menu>
        </>
      }
    >
      <div className="actions">
        <ChipFilter name="mine" label="Mine" />
        <ChipFilter name="disowned" label="That I took my name off" />
      </div>
      <PlayList
        filter={{ playerId: params.has("mine") ? id : null, viewerHasDisowned: params.has("disowned") || null }}
        empty="No play has been logged."
      />
    </Page>
  );
}

export function Plays(): ReactElement {
  return (
    <Routes>
      <Route index element={<PlaysPage />} />
      <Route path="new" element={<NewPlayPage />} />
      <Route path=":id" element={<PlayPage />} />
      <Route path=":id/edit" element={<EditPlayPage />} />
      <Route path="*" element={<Missing what="page" />} />
    </Routes>
  );
}
