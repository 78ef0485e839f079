import type { ReactElement } from "react";
import { Link } from "react-router";
import { useIsHidden } from "../app/parts.tsx";
import { HistorySections } from "../plays/history-sections.tsx";
import { Page } from "../ui/page.tsx";
import { ShelfImportSection } from "./import-section.tsx";
import { PlaysImportSection } from "./plays-section.tsx";

export function ImportPage(): ReactElement {
  const hasPlays = !useIsHidden("PLAYS");
  const lead = (
    <>
      Bring <Link to="/games?shelf=owned">your shelf</Link>
      {hasPlays && (
        <>
          {" "}
          and <Link to="/plays?mine=yes">your plays</Link>
        </>
      )}{" "}
      from elsewhere. You see a preview first, and importing a file again adds nothing twice.
    </>
  );
  return (
    <Page title="Import" lead={lead}>
      <ShelfImportSection />
      {hasPlays && <PlaysImportSection />}
      {hasPlays && <HistorySections />}
    </Page>
  );
}
