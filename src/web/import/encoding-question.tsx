import type { ReactElement } from "react";
import type { Report } from "./import-request.ts";

export const ENCODINGS: Record<string, string> = {
  "utf-8": "UTF-8",
  "utf-16": "UTF-16",
  "windows-1252": "Western (Windows-1252)",
  macintosh: "Western (Mac)",
  cp850: "Western (DOS)",
  "windows-1250": "Central European (Windows-1250)",
  "windows-1257": "Baltic (Windows-1257)",
  "windows-1251": "Cyrillic (Windows-1251)",
  "windows-1253": "Greek (Windows-1253)",
  "windows-1254": "Turkish (Windows-1254)",
  "windows-1255": "Hebrew (Windows-1255)",
  "windows-1256": "Arabic (Windows-1256)",
  "windows-874": "Thai (Windows-874)",
  cp932: "Japanese (Shift JIS)",
  gb18030: "Simplified Chinese (GB 18030)",
  big5: "Traditional Chinese (Big5)",
  cp949: "Korean (EUC-KR)",
};

interface Props extends Pick<Report, "encodingChoices"> {
  onChoose: (encoding: string) => void;
}

export function EncodingQuestion({ encodingChoices, onChoose }: Props): ReactElement {
  return (
    <div className="stack">
      <p className="notice" role="status">
        This file does not say which letters it uses. Which of these reads right?
      </p>
      <ul className="list">
        {encodingChoices.map(({ encoding, names }) => (
          <li key={encoding}>
            <div className="body">
              <span className="title">{names.join(" · ")}</span>
              <p className="muted">{ENCODINGS[encoding] ?? encoding}</p>
            </div>
            <button type="button" className="button" onClick={() => onChoose(encoding)}>
              This one
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
