import type { ReactElement } from "react";
import { Action } from "../ui/action.tsx";
import { count } from "../ui/format.ts";
import { Section } from "../ui/page.tsx";
import { toast } from "../ui/toast.tsx";
import { GamesChoices, GamesPreview } from "./games-preview.tsx";
import type { GamesReport } from "./import-request.ts";
import { useImport } from "./use-import.tsx";

const SOURCES =
  "Your own list as .xlsx, CSV or JSON, or one from BoardGameGeek, BG Stats, GOG Galaxy, Steam or Playnite. Log in at BoardGameGeek to get its files.";

export function outcomeOf(
  { created, completed }: Pick<GamesReport, "created" | "completed">,
  thing: string,
  add: string,
  complete: string,
): string {
  const parts = [
    (created > 0 || completed === 0) && `${add} ${count(created, thing)}`,
    completed > 0 && `${complete} ${count(completed, thing)}`,
  ];
  const text = parts.filter(Boolean).join(" and ");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function ImportSection(): ReactElement {
  const { fileField, choosing, status, ready, store } = useImport<GamesReport>("catalogue");
  return (
    <Section title="Import games" lead={`${SOURCES} You see a preview first.`} isCard>
      {fileField}
      {choosing && <GamesChoices {...choosing} />}
      {status}
      {ready && <GamesPreview report={ready} />}
      {ready && ready.created + ready.completed > 0 && (
        <div className="actions">
          <Action
            tone="primary"
            run={async () => toast(`${outcomeOf(await store(), "game", "imported", "completed")}.`)}
          >
            {outcomeOf(ready, "game", "import", "complete")}
          </Action>
        </div>
      )}
    </Section>
  );
}

export function ShelfImportSection(): ReactElement {
  const { fileField, choosing, status, ready, store } = useImport<GamesReport & { shelved: number }>("shelf");
  return (
    <Section title="Your shelf" lead={`${SOURCES} Prices and private notes are never kept.`} isCard>
      {fileField}
      {choosing && <GamesChoices {...choosing} choices={{ ownedOnly: true, ...choosing.choices }} />}
      {status}
      {ready && <GamesPreview report={ready} />}
      {ready?.shelved === 0 && <p>Your shelf gains nothing from this file.</p>}
      {ready && ready.shelved > 0 && (
        <div className="actions">
          <Action
            tone="primary"
            run={async () => toast(`Your shelf has ${count((await store()).shelved, "game")} more.`)}
          >
            {`Put ${count(ready.shelved, "game")} on my shelf`}
          </Action>
        </div>
      )}
    </Section>
  );
}
