import { isUtf8 } from "node:buffer";
import iconv from "iconv-lite";
import { chardet } from "jschardet";

const USUAL = "ascii utf-8 utf-16 utf-16-le utf-16-be cp1252 cp1251 cp932 gb18030 cp949".split(" ");

/** A short text seldom tells these from the usual ones, so offer them only where the user can be asked. */
export const WITH_LOOK_ALIKES = [...USUAL, "cp1250", "cp1253", "cp1254", "cp1257"];

export interface Guess {
  encoding: string;
  confidence: number;
}

/** Lists the encodings in which the bytes can be read, the likeliest first. */
export function guessEncodings(bytes: Buffer, includeEncodings = USUAL): Guess[] {
  // The library sees only the start of a long file, which is enough unless a later byte rules out UTF-8.
  const whole = isUtf8(bytes) ? {} : { excludeEncodings: ["utf-8"], maxBytes: bytes.length + 1 };
  return chardet
    .detectAll(bytes, { ...whole, includeEncodings, ignoreThreshold: true })
    .map(({ encoding, confidence }) => ({
      encoding: (encoding ?? "ascii").toLowerCase().replace("ascii", "utf-8"),
      confidence,
    }));
}

export function decodeText(bytes: Buffer, encoding = (guessEncodings(bytes)[0] as Guess).encoding): string {
  return iconv.decode(bytes, encoding);
}
