import { once, Semaphore } from "es-toolkit";
import type { Metadata, Sharp } from "sharp";
import { Refusal } from "../../common/errors.ts";

export const MAX_PICTURE_BYTES = 15 * 2 ** 20;
const MAX_MEGAPIXELS = 50;
/** Most pictures are decoded a few rows at a time. The rest need all their pixels in memory, and may take this much. */
const MAX_DECODED_BYTES = 100e6;
const MAX_SECONDS = 20;

/** Gives the longest side of each size, in pixels. */
export const SIZES = { SMALL: 192, MEDIUM: 640, LARGE: 1600 };

export type PictureSize = keyof typeof SIZES;

export interface PictureFiles {
  width: number;
  height: number;
  files: { size: PictureSize; bytes: Buffer }[];
}

const SIGNATURES = ["\xff\xd8\xff", "\x89PNG"];
const ADVICE = "Send a JPEG, PNG or WebP file.";

/** The library takes 25 MB, which a club with no pictures never spends. */
const loadSharp = once(async () => {
  const { default: sharp } = await import("sharp");
  sharp.block({ operation: ["VipsForeignLoad"] });
  sharp.unblock({ operation: ["Jpeg", "Png", "Webp"].map((format) => `VipsForeignLoad${format}Buffer`) });
  sharp.cache(false);
  sharp.concurrency(1);
  return sharp;
});

/** Pictures are decoded one at a time, so that many at once cost no more memory than one. */
const turns = new Semaphore(1);

function unreadable(message: string): Refusal {
  return new Refusal("BAD_USER_INPUT", "UNREADABLE_FILE", message);
}

function tooLarge(message: string): Refusal {
  return new Refusal("TOO_COMPLEX", "FILE_TOO_LARGE", message);
}

function refuseOtherFormats(file: Buffer): void {
  const start = file.toString("latin1", 0, 1024);
  if (SIGNATURES.some((signature) => start.startsWith(signature)) || /^RIFF.{4}WEBP/s.test(start)) return;
  if (/^.{4}ftyp/s.test(start)) throw unreadable(`This is a HEIC or AVIF picture, or a video. ${ADVICE}`);
  throw unreadable(
    /<svg/i.test(start) ? `This is an SVG drawing. ${ADVICE}` : `This is not a picture that can be read. ${ADVICE}`,
  );
}

function bytesPerPixelHeld(
  file: Buffer,
  { format, isProgressive, channels, depth, chromaSubsampling, hasAlpha }: Metadata,
): number {
  if (format === "webp") return file.includes("VP8L") || hasAlpha ? 5 : 0;
  if (!isProgressive) return 0;
  if (format === "png") return channels * (depth === "ushort" ? 2 : 1);
  return chromaSubsampling === "4:2:0" ? 3 : 2 * channels;
}

/** This reads only the header, so a small file that claims a huge picture costs nothing. */
function refuseTooManyPixels(file: Buffer, metadata: Metadata): void {
  const pixels = metadata.width * metadata.height;
  if (pixels > MAX_MEGAPIXELS * 1e6)
    throw tooLarge(`The picture has more than ${MAX_MEGAPIXELS} megapixels. Make it smaller.`);
  const most = MAX_DECODED_BYTES / bytesPerPixelHeld(file, metadata);
  if (pixels > most)
    throw tooLarge(
      `A progressive, interlaced or lossless picture like this may have ${Math.floor(most / 1e6)} megapixels. Make it smaller, or save it as an ordinary JPEG.`,
    );
}

function fitted(picture: Sharp, size: PictureSize): Sharp {
  return picture.resize(SIZES[size], SIZES[size], { fit: "inside", withoutEnlargement: true });
}

async function encodeSizes(file: Buffer): Promise<PictureFiles> {
  const sharp = await loadSharp();
  const picture = sharp(file, { limitInputPixels: false, failOn: "error" }).timeout({ seconds: MAX_SECONDS });
  refuseTooManyPixels(file, await picture.metadata());
  // Every size is made from bare pixels, so none can hold any metadata.
  const { data, info } = await fitted(picture.autoOrient(), "LARGE")
    .toColourspace("srgb")
    .raw()
    .toBuffer({ resolveWithObject: true });
  const { width, height, channels } = info;
  const files: PictureFiles["files"] = [];
  for (const size of Object.keys(SIZES) as PictureSize[])
    files.push({
      size,
      bytes: await fitted(sharp(data, { raw: { width, height, channels } }), size)
        .webp()
        .toBuffer(),
    });
  return { width, height, files };
}

/** Turns an upload upright, and gives it in each size. The work is done off the main thread. */
export async function pictureFilesOf(file: Buffer): Promise<PictureFiles> {
  refuseOtherFormats(file);
  await loadSharp();
  await turns.acquire();
  try {
    return await encodeSizes(file);
  } catch (error) {
    throw error instanceof Refusal ? error : unreadable("The picture is damaged or cut short. Save it again.");
  } finally {
    turns.release();
  }
}
