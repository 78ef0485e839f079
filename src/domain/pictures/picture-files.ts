import { fork } from "node:child_process";
import { once } from "node:events";
import { Semaphore } from "es-toolkit";
import { SECOND } from "../../common/clock.ts";
import { Refusal } from "../../common/errors.ts";
import { packagePath } from "../../common/package.ts";
import type { Decoded } from "./decoder.ts";
import type { PictureFiles } from "./picture-sizes.ts";

export const MAX_PICTURE_BYTES = 15 * 2 ** 20;

const MAX_DECODING_TIME = 20 * SECOND;
/** This is the built code, even when the server runs from source. */
const DECODER = packagePath("dist/domain/pictures/decoder.js");

const SIGNATURES = ["\xff\xd8\xff", "\x89PNG"];
const ADVICE = "Send a JPEG, PNG or WebP file.";

/** Pictures are decoded one at a time, so that many at once cost no more memory than one. */
const turns = new Semaphore(1);

function unreadable(message: string): Refusal {
  return new Refusal("BAD_USER_INPUT", "UNREADABLE_FILE", message);
}

function refuseOtherFormats(file: Buffer): void {
  const start = file.toString("latin1", 0, 1024);
  if (SIGNATURES.some((signature) => start.startsWith(signature)) || /^RIFF.{4}WEBP/s.test(start)) return;
  if (/^.{4}ftyp/s.test(start)) throw unreadable(`This is a HEIC or AVIF picture, or a video. ${ADVICE}`);
  throw unreadable(
    /<svg/i.test(start) ? `This is an SVG drawing. ${ADVICE}` : `This is not a picture that can be read. ${ADVICE}`,
  );
}

/** A process of its own gives all its memory back, which the image library's threads never do. */
async function decode(file: Buffer): Promise<Decoded> {
  const decoder = fork(DECODER, { execArgv: [], serialization: "advanced", timeout: MAX_DECODING_TIME });
  const ended = once(decoder, "exit");
  let decoded: Decoded = null;
  decoder.once("message", (message: Decoded) => {
    decoded = message;
    decoder.disconnect();
  });
  decoder.send(file, () => undefined);
  const [status] = (await ended) as [number | null];
  if (status) throw new Error(`The decoder of pictures ended with status ${status}.`);
  return decoded;
}

/** Turns an upload upright, and gives it in each size. */
export async function pictureFilesOf(file: Buffer): Promise<PictureFiles> {
  refuseOtherFormats(file);
  await turns.acquire();
  const decoded = await decode(file).finally(() => turns.release());
  if (!decoded) throw unreadable("The picture is damaged or cut short. Save it again.");
  if ("excess" in decoded) throw new Refusal("TOO_COMPLEX", "FILE_TOO_LARGE", decoded.excess);
  return decoded;
}
