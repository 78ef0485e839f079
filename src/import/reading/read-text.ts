import { difference, uniq, uniqBy } from "es-toolkit";
import iconv from "iconv-lite";
import { decodeText, guessEncodings, WITH_LOOK_ALIKES, type Guess } from "../../common/decode-text.ts";
import { badInput } from "../../common/errors.ts";
import { withoutForbiddenControls } from "./clean-text.ts";
import { describeChoices, type EncodingChoice, type TextFacts } from "./table.ts";
import { refuseWrongBytes, refuseWrongText } from "./wrong-files.ts";

/** The library goes by a text's language, of which a list's few foreign names say little. So a far weaker guess is a rival. */
const RIVAL_SHARE = 0.2;
const NAMES_SHOWN = 3;
/** Matches a cell, or the part of one, that has a letter beyond ASCII. */
const FOREIGN_NAME = /(?=[^\0-\x7f])(?<=([^,;|"<>\t\r\n]{0,30}))([^,;|"<>\t\r\n]{1,30})/g;

/** No one would choose a reading such as `Cafй`. */
const MIXED_ALPHABETS = /[a-z]{2}[\p{sc=Cyrillic}\p{sc=Greek}]|[\p{sc=Cyrillic}\p{sc=Greek}][a-z]{2}/iu;

export interface FileText extends TextFacts {
  text: string;
  warnings: string[];
}

function requireKnownEncoding(encoding: string | undefined): void {
  if (encoding !== undefined && !iconv.encodingExists(encoding))
    throw badInput("encoding", "must be the name of an encoding, such as utf-8, windows-1250 or shift_jis");
}

function foreignNames(file: Buffer, { encoding }: Guess): string[] {
  return uniq(
    Array.from(decodeText(file, encoding).matchAll(FOREIGN_NAME), ([, start, rest]) => `${start}${rest}`.trim()),
  );
}

/** Returns none unless the best guess has a rival that reads the file otherwise. */
function choicesAmong(file: Buffer, guesses: Guess[]): EncodingChoice[] {
  if (guesses.length < 2) return [];
  const [best, ...others] = uniqBy(
    guesses.map((guess) => ({ ...guess, names: foreignNames(file, guess) })),
    ({ names }) => names.join("\n"),
  );
  const rival = others.find(({ names }) => !names.some((name) => MIXED_ALPHABETS.test(name)));
  if (!best || !rival || rival.confidence < best.confidence * RIVAL_SHARE) return [];
  return [best, ...others].map(({ encoding, names }, index) => ({
    encoding,
    names: difference(names, (index === 0 ? rival : best).names).slice(0, NAMES_SHOWN),
  }));
}

/** Gives a file's text, and says how sure its encoding is. */
export function readText(file: Buffer, named: string | undefined): FileText {
  requireKnownEncoding(named);

  const guesses = named === undefined ? guessEncodings(file, WITH_LOOK_ALIKES) : [];
  const encoding = named ?? (guesses[0] as Guess).encoding;
  const text = decodeText(file, encoding);

  const isGuess = named === undefined && !encoding.startsWith("utf");
  const encodingChoices = isGuess ? choicesAmong(file, guesses) : [];
  const warning =
    encodingChoices.length > 0
      ? describeChoices(encodingChoices)
      : `The file is not UTF-8, and was read as ${encoding}. If letters look wrong, choose its encoding.`;
  return {
    text,
    encoding,
    encodingChoices,
    isEncodingInDoubt: isGuess || named !== undefined,
    warnings: isGuess ? [warning] : [],
  };
}

/** Does the same for a list or a log, and refuses the files that people take for one. */
export function readListText(file: Buffer, named: string | undefined): FileText {
  refuseWrongBytes(file);
  const read = readText(file, named);
  refuseWrongText(read.text);
  return { ...read, text: withoutForbiddenControls(read.text) };
}
