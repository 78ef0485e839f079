import type { ReactElement } from "react";
import { Checkbox, type Options, Select } from "../ui/fields.tsx";

import { ENCODINGS } from "./encoding-question.tsx";
import type { Choices, Labels, TableReport } from "./import-request.ts";

export interface Choosing<Report> {
  choices: Choices;
  /** A file that was refused has no report, and may still need its encoding named. */
  report: Report | undefined;
  onChange: (choices: Choices) => void;
}

/** A column whose header is blank or repeated is chosen by its number. */
function columnOptions(headers: string[], hasHeader: boolean): Options {
  return headers.map((header, position) => {
    const isNamed = hasHeader && header !== "" && headers.indexOf(header) === position;
    return isNamed ? [header, header] : [String(position + 1), `Column ${position + 1}`];
  });
}

/** Lets the user say how a file is to be read. */
export function ImportChoices({
  choices,
  report,
  onChange,
  labels,
}: Choosing<TableReport> & { labels: Labels }): ReactElement {
  const { mapping, header = true, encoding = "" } = choices;
  const { fileType, sheets = [], headers = [] } = report ?? {};
  // These choices change the headers, so the columns are chosen afresh.
  const reread = (change: Partial<Choices>): void => onChange({ ...choices, ...change, mapping: {}, answers: {} });
  return (
    <>
      <div className="field-grid">
        {sheets.length > 1 && (
          <Select
            name="sheet"
            label="Sheet"
            options={sheets.map((name) => [name, name])}
            value={choices.sheet ?? report?.sheet ?? ""}
            onChange={({ target }) => reread({ sheet: target.value })}
          />
        )}
        {fileType !== "XLSX" && (
          <Select
            name="encoding"
            label="Encoding"
            options={[["", "Detect"], ...Object.entries(ENCODINGS)]}
            value={encoding}
            onChange={({ target }) => reread({ encoding: target.value })}
          />
        )}
        {headers.length > 0 &&
          Object.entries(labels).map(([field, label]) => (
            <Select
              key={field}
              name={field}
              label={`${label} column`}
              options={[["", "None"], ...columnOptions(headers, header)]}
              value={mapping[field] ?? report?.columns[field] ?? ""}
              onChange={({ target }) => onChange({ ...choices, mapping: { ...mapping, [field]: target.value } })}
            />
          ))}
      </div>
      {(fileType === "CSV" || fileType === "XLSX") && (
        <Checkbox
          label="There is no header: the first row is part of the list"
          checked={!header}
          onChange={({ target }) => reread({ header: !target.checked })}
        />
      )}
    </>
  );
}
