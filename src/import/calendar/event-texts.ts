import { compile } from "html-to-text";
import { countCharacters, line, paragraphs } from "../../common/input.ts";
import { MAX_CHARACTERS } from "../../domain/sessions/session-fields.ts";
import type { Details } from "../../domain/sessions/session-writes.ts";
import { CALENDAR_LIMITS } from "../limits.ts";
import { isGarbled, withoutControls } from "../reading/clean-text.ts";
import { propertiesOf, textOf, type Property } from "./blocks.ts";
import type { FileEvent } from "./file-event.ts";
import type { Remark } from "./remarks.ts";

export type Texts = Pick<Details, "title" | "description" | "location">;
type Note = (remark: Remark) => void;

const MAX_LINK_LENGTH = 1000;
const MARKUP =
  /<\/?(a|b|i|u|p|br|ul|ol|li|div|span|strong|em|h[1-6]|table|html|html-blob)(\s[^<>]*)?\/?>|&(amp|nbsp|lt|gt|quot|#\d+);/i;
/** An address in angle brackets is no tag. */
const PLAIN_BRACKET = /<(?!\/?[a-z][a-z\d-]*(:[a-z]+)?[\s/>]|!)/gi;
/** Older Meetup files put the group's name and the date above a description. The date would be wrong after a move. */
const MEETUP_HEADING = /^.*\n\p{L}+day, \p{L}+ \d+ at \d+:\d\d\s[AP]M(\n|$)/u;
const GOOGLE_FRAME = /^(-::~[:~]+-|Please do not edit this section\.)$/gm;

/** These only clean a text, since `fit` gives them none that is too long. */
const [LINE, PARAGRAPHS] = [line(Infinity), paragraphs(Infinity)];

const plainTextOf = compile({
  wordwrap: false,
  limits: { maxDepth: 100 },
  selectors: [
    { selector: "a", options: { hideLinkHrefIfSameAsText: true, linkBrackets: ["(", ")"] } },
    { selector: "ul", options: { itemPrefix: "• " } },
    { selector: "tr", format: "block" },
    { selector: "td", format: "inlineSurround", options: { suffix: " " } },
    ...[1, 2, 3, 4, 5, 6].map((level) => ({ selector: `h${level}`, options: { uppercase: false } })),
  ],
});

function withoutMarkup(text: string, note: Note): string {
  if (!MARKUP.test(text)) return text;
  note("markup");
  // Google mixes tags with plain line breaks.
  return plainTextOf(text.replace(PLAIN_BRACKET, "&lt;").replace(/(?<!<\/(p|li|ul|ol|div)>|<(ul|ol)>)\n/g, "<br>"));
}

function withoutBoilerplate(text: string, { calendar }: FileEvent, note: Note): string {
  let rest = text.replace(GOOGLE_FRAME, "");
  if (calendar.format === "Meetup calendar") {
    const group = `${calendar.name.replace(/^Events - /, "")}\n`;
    rest =
      MEETUP_HEADING.test(rest) || !rest.startsWith(group)
        ? rest.replace(MEETUP_HEADING, "")
        : rest.slice(group.length);
  }
  if (rest !== text) note("boilerplate");
  return rest.replace(/\n{3,}/g, "\n\n").trim();
}

/** Makes a text storable. One that is too long is cut, and ends in an ellipsis. */
function fit(text: string, max: number, onCut: () => void, schema = PARAGRAPHS): string {
  // Normalising may lengthen a text, so it comes before the cut.
  const start = withoutControls(text.slice(0, 4 * max)).toWellFormed();
  const clean = schema.parse(start);
  if (countCharacters(clean) <= max && text.length <= 4 * max) return clean;
  onCut();
  return `${Array.from(clean)
    .slice(0, max - 1)
    .join("")}…`;
}

function descriptionOf(event: FileEvent, note: Note): string {
  const whole = textOf(event.block, "DESCRIPTION") || textOf(event.block, "X-ALT-DESC");
  if (whole.length > CALENDAR_LIMITS.textCharacters) note("description");
  const text = withoutBoilerplate(withoutMarkup(whole.slice(0, CALENDAR_LIMITS.textCharacters), note), event, note);
  const cut = (value: string, max: number): string => fit(value, max, () => note("description"));
  const shown = cut(text, MAX_CHARACTERS.description);
  const links = ["URL", "X-GOOGLE-CONFERENCE"].map((name) => cut(textOf(event.block, name), MAX_LINK_LENGTH));
  const ending = links.flatMap((link) => (shown.includes(link) ? [] : `\n\n${link}`)).join("");
  return (cut(text, MAX_CHARACTERS.description - ending.length) + ending).trim();
}

function isQuotedPrintable({ parameters, values }: Property): boolean {
  return parameters.encoding !== undefined && /=\w\w/.test(String(values[0]));
}

export function textsOf(event: FileEvent, note: Note): Texts {
  const oneLine = (field: "title" | "location", text: string): string | null =>
    fit(text, MAX_CHARACTERS[field], () => note(field), LINE) || null;
  const texts = {
    title: oneLine("title", event.title),
    description: descriptionOf(event, note) || null,
    location: oneLine("location", textOf(event.block, "LOCATION").replace(/\n+/g, ", ")),
  };
  const written = ["SUMMARY", "DESCRIPTION", "LOCATION"].flatMap((name) => propertiesOf(event.block, name));
  if (written.some(isQuotedPrintable) || isGarbled(Object.values(texts).join(" "))) note("garbled");
  return texts;
}
