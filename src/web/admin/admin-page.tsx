import type { ReactElement } from "react";
import { useIsHidden } from "../app/parts.tsx";
import { useViewer } from "../app/viewer.tsx";
import { CalendarSection } from "../import/calendar-section.tsx";
import { ImportSection } from "../import/import-section.tsx";
import { MembersImportSection } from "../import/members-section.tsx";
import { SnippetSection } from "../schedule/snippet-section.tsx";
import { Missing } from "../ui/page.tsx";
import { TabbedPage } from "../ui/tabbed-page.tsx";
import { ClubSection } from "./club-section.tsx";
import { DuplicatesSection } from "./duplicates-section.tsx";
import { GenresSection } from "./genres-section.tsx";
import { InvitationsSection } from "./invitations-section.tsx";
import { JoiningSection } from "./joining-section.tsx";
import { LogSection } from "./log-section.tsx";
import { MembersSection } from "./members-section.tsx";
import { RegionsSection } from "./regions-section.tsx";
import { ReportsSection } from "./reports-section.tsx";
import { BackupSection, StatusSection, Warnings } from "./status-section.tsx";

export function AdminPage(): ReactElement {
  const hasRegions = !useIsHidden("QUESTS");
  if (useViewer().role !== "ADMIN") return <Missing what="page" />;
  return (
    <TabbedPage
      title="Admin"
      path="/admin"
      notices={<Warnings />}
      tabs={[
        ["", "Members", <MembersSection />],
        ["reports", "Reports", <ReportsSection />],
        ["club", "Club", <ClubSection />],
        ["joining", "Joining", <JoiningSection />],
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
        hasRegions && ["regions", "Regions", <RegionsSection />],
        ["website", "Website", <SnippetSection />],
        ["status", "Status", <StatusSection />],
        ["backup", "Backup", <BackupSection />],
        ["log", "Log", <LogSection />],
      ]}
    />
  );
}
