import { useApolloClient } from "@apollo/client/react";
import type { ReactElement } from "react";
import { Link, Route, Routes } from "react-router";
import { useViewer } from "../app/viewer.tsx";
import { MyPlaysCsv } from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { CheckboxFilter, Filters, useFilters } from "../ui/filters.tsx";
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
          <Action run={download}>Download mine</Action>
          <Link className="button" to="/import">
            Import
          </Link>
          <Link className="button primary" to="/plays/new">
            Log a play
          </Link>
        </>
      }
    >
      <Filters>
        <CheckboxFilter name="mine" label="Only those that I am in" />
        <CheckboxFilter name="disowned" label="Only those that I took my name off" />
      </Filters>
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
