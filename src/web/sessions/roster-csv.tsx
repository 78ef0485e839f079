import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { RosterCsv } from "../generated/operations.ts";
import { Copyable } from "../ui/copyable.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { saveCsv } from "../ui/save-file.ts";

function Roster({ id }: { id: string }): ReactElement {
  return (
    <Loaded result={useQuery(RosterCsv, { variables: { id }, fetchPolicy: "no-cache" })}>
      {({ session }) => (
        <Copyable label="Roster" text={session?.rosterCsv ?? ""} hasLines>
          <button
            type="button"
            className="button"
            onClick={() => saveCsv(`roster-${id}.csv`, session?.rosterCsv ?? "")}
          >
            Save as a file
          </button>
        </Copyable>
      )}
    </Loaded>
  );
}

/** The roster is costly, so it is fetched only while its dialog is open. */
export function RosterCsvButton({ id }: { id: string }): ReactElement {
  return <DialogButton label="Roster as CSV">{() => <Roster id={id} />}</DialogButton>;
}
