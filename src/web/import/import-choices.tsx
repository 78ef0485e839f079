import type { ReactElement } from "react";
import { Checkbox, type Options, Select } from "../ui/fields.tsx";
import { count } from "../ui/format.ts";
import { type Choices, FIELD_LABELS, type Report } from "./import-request.ts";

const ENCODINGS: Options = [
  ["", "Detect"],
  ["utf-8", "UTF-8"],
  ["utf-16", "UTF-16"],
  ["windows-1252", "Western (Windows-1252)"],
  ["macintosh", "Western (Mac)"],
  ["cp850", "Western (DOS)"],
  ["windows-1250", "Central European (Windows-1250)"],
  ["windows-1257", "Baltic (Windows-1257)"],
  ["windows-1251", "Cyrillic (Windows-1251)"],
  ["windows-1253", "Greek (Windows-1253)"],
  ["windows-1254", "Turkish (Windows-1254)"],
  ["windows-1255", "Hebrew (Windows-1255)"],
  ["windows-1256", "Arabic (Windows-1256)"],
  ["windows-874", "Thai (Windows-874)"],
  ["shift_jis", "Japanese (Shift JIS)"],
  ["gb18030", "Simplified Chinese (GB 18030)"],
  ["big5", "Traditional Chinese (Big5)"],
  ["euc-kr", "Korean (EUC-KR)"],
];

interface Props {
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

export function ImportChoices({ choices, report, onChange }: Props): ReactElement {
  const { mapping, header = true, encoding = "", ownedOnly = false, fillUnknown = false } = choices;
  const { fileType, sheets = [], notOwned, completable = 0 } = report ?? {};
  // These choices change the headers, so the columns are chosen afresh.
  const reread = (change: Partial<Choices>): void => onChange({ ...choices, ...change, mapping: {} });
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
            options={ENCODINGS}
            value={encoding}
            onChange={({ target }) => reread({ encoding: target.value })}
          />
        )}
        {report &&
          Object.entries(FIELD_LABELS).map(([field, label]) => (
            <Select
              key={field}
              name={field}
              label={`${label} column`}
              options={[["", "None"], ...columnOptions(report.headers, header)]}
              value={mapping[field] ?? report.columns[field] ?? ""}
              onChange={({ target }) => onChange({ ...choices, mapping: { ...mapping, [field]: target.value } })}
            />
          ))}
      </div>
      {(fileType === "CSV" || fileType === "XLSX") && (
        <Checkbox
          label="There is no header: the first row is a game"
          checked={!header}
          onChange={({ target }) => reread({ header: !target.checked })}
        />
      )}
      {(ownedOnly || Boolean(notOwned)) && (
        <Checkbox
          label={`Only owned games, leaving out ${count(notOwned ?? 0, "row")}`}
          checked={ownedOnly}
          onChange={({ target }) => onChange({ ...choices, ownedOnly: target.checked })}
        />
      )}
      {(fillUnknown || completable > 0) && (
        <Checkbox
          label={`Fill in what is unknown of ${count(completable, "game")} in the catalogue. No value is overwritten.`}
          checked={fillUnknown}
          onChange={({ target }) => onChange({ ...choices, fillUnknown: target.checked })}
        />
      )}
    </>
  );
}
