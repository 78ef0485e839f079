import iconv from "iconv-lite";
import { chardet } from "jschardet";

/** The other Latin encodings are left out, since a list of short names cannot tell them from Windows-1252. */
const CANDIDATES = "ascii utf-8 utf-16 utf-16-le utf-16-be cp1252 cp1251 cp932 gb18030 cp949".split(" ");
const MIN_CONFIDENCE = 0.15;

export interface Decoded {
  text: string;
  encoding: string;
}

function likelyEncoding(bytes: Buffer): string {
  const { encoding, confidence } = chardet.detect(bytes, { includeEncodings: CANDIDATES, maxBytes: bytes.length + 1 });
  return encoding && confidence >= MIN_CONFIDENCE ? encoding.toLowerCase() : "windows-1252";
}

export function decodeText(bytes: Buffer, encoding = likelyEncoding(bytes)): Decoded {
  return { text: iconv.decode(bytes, encoding), encoding };
}
