import { SaxesParser } from "saxes";
import { unreadable } from "./table.ts";

const CONTROL_REFERENCE = /&#(?:0*(?:[0-8]|1[124-9]|2\d|3[01])|x0*(?:[0-8bcef]|1[\da-f]));/gi;

/** XML forbids a control character even when it is written as a number. */
export function withoutControlReferences(xml: string): string {
  return xml.replace(CONTROL_REFERENCE, "");
}

/** Its errors are refusals, which count lines from `firstLine`. */
export function createXmlParser(
  firstLine: number,
  { fragment = false } = {},
): SaxesParser<{ fragment: boolean; xmlns: false }> {
  const parser = new SaxesParser({ fragment, xmlns: false } as const);
  parser.on("error", ({ message }) => {
    throw unreadable(
      `The XML is damaged or cut short on line ${parser.line + firstLine - 1}: ${message.replace(/^[\d:]+ /, "")}`,
    );
  });
  parser.on("doctype", (doctype) => {
    if (doctype.includes("<!ENTITY")) throw unreadable("The XML declares entities, which are never read. Remove them.");
  });
  return parser;
}
