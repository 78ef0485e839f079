import type { ReactElement } from "react";
import { useViewer } from "../app/viewer.tsx";
import { fetchRoute } from "../client/fetch-route.ts";
import { CalendarSection } from "../import/calendar-section.tsx";
import { ImportSection } from "../import/import-section.tsx";
import { MembersImportSection } from "../import/members-section.tsx";
import { PlayerSearch } from "../players/players-page.tsx";
import { SnippetSection } from "../schedule/snippet-section.tsx";
import { Action } from "../ui/action.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import { Missing, Section } from "../ui/page.tsx";
import { saveFile } from "../ui/save-file.ts";
import { TabbedPage } from "../ui/tabbed-page.tsx";
import { DuplicatesSection } from "./duplicates-section.tsx";
import { GenresSection } from "./genres-section.tsx";
import { InvitationsSection } from "./invitations-section.tsx";
import { ManagePlayer } from "./manage-player.tsx";
import { RegionsSection } from "./regions-section.tsx";

async function downloadBackup(): Promise<void> {
  const response = await fetchRoute("/backup");
  const [, name = "backup"] = /filename="(.+)"/.exec(response.headers.get("content-disposition") ?? "") ?? [];
  saveFile(name, await response.blob());
}

function MembersSection(): ReactElement {
  return (
    <Section title="Members">
      <PlayerSearch
        actionsFor={(player) => (
          <DialogButton label="Manage" title={player.name}>
            {(close) => <ManagePlayer player={player} close={close} />}
          </DialogButton>
        )}
      />
    </Section>
  );
}

function BackupSection(): ReactElement {
  return (
    <Section
      title="Backup"
      lead="One file holds the whole club, with its pictures. Keep it as safe as a password."
      isCard
    >
      <div className="actions">
        <Action run={downloadBackup}>Download a backup</Action>
      </div>
    </Section>
  );
}

export function AdminPage(): ReactElement {
  if (useViewer().role !== "ADMIN") return <Missing what="page" />;
  return (
    <TabbedPage
      title="Admin"
      path="/admin"
      tabs={[
        ["", "Members", <MembersSection />],
        [
          "invitations",
          "Invitations",
          <>
            <InvitationsSection />
            <MembersImportSection />
          </>,
        ],
        [
          "import",
          "Import",
          <>
            <ImportSection />
            <CalendarSection />
          </>,
        ],
        [
          "catalogue",
          "Catalogue",
          <>
            <DuplicatesSection />
            <GenresSection />
          </>,
        ],
        ["regions", "Regions", <RegionsSection />],
        ["website", "Website", <SnippetSection />],
        ["backup", "Backup", <BackupSection />],
      ]}
    />
  );
}
