import type { ReactElement } from "react";
import { Link } from "react-router";
import { Action } from "../ui/action.tsx";
import { count, joinWithDots } from "../ui/format.ts";
import { Page, Section } from "../ui/page.tsx";
import { toast } from "../ui/toast.tsx";
import { Findings } from "./import-report.tsx";
import type { PlaysReport } from "./import-request.ts";
import { ShelfImportSection } from "./import-section.tsx";
import { useImport } from "./use-import.tsx";

function PlaysImportSection(): ReactElement {
  const { fileField, status, ready, store } = useImport<PlaysReport>("plays");
  return (
    <Section
      title="Your plays"
      lead="A BG Stats backup, or BoardGameGeek's XML of plays. Members will see its players' names and its comments."
      isCard
    >
      {fileField}
      {status}
      {ready && (
        <>
          <p role="status">
            <strong>{ready.format}:</strong>{" "}
            {joinWithDots(
              count(ready.created, "new play"),
              `${ready.known.toLocaleString()} known already`,
              ready.skipped > 0 && `${ready.skipped.toLocaleString()} left out`,
              `${ready.problemCount.toLocaleString()} unreadable`,
              `${count(ready.gamesCreated, "game")} new to the catalogue`,
            )}
          </p>
          <Findings {...ready} />
        </>
      )}
      {ready && ready.created > 0 && (
        <div className="actions">
          <Action tone="primary" run={async () => toast(`Imported ${count((await store()).created, "play")}.`)}>
            {`Import ${count(ready.created, "play")}`}
          </Action>
        </div>
      )}
    </Section>
  );
}

export function ImportPage(): ReactElement {
  const lead = (
    <>
      Bring <Link to="/games?shelf=owned">your shelf</Link> and <Link to="/plays?mine=yes">your plays</Link> from
      elsewhere. You see a preview first, and importing a file again adds nothing twice.
    </>
  );
  return (
    <Page title="Import" lead={lead}>
      <ShelfImportSection />
      <PlaysImportSection />
    </Page>
  );
}
