import sharp, { type Metadata, type Sharp } from "sharp";
import { SIZES, type PictureFiles, type PictureSize } from "./picture-sizes.ts";

// This is a program of its own, which takes one file as a message and answers with its sizes.

/** Null stands for a file that cannot be decoded, and `excess` says how one is too large. */
export type Decoded = PictureFiles | { excess: string } | null;

const MAX_MEGAPIXELS = 50;
/** Most pictures are decoded a few rows at a time. The rest need all their pixels in memory, and may take this much. */
const MAX_DECODED_BYTES = 75e6;

sharp.block({ operation: ["VipsForeignLoad"] });
sharp.unblock({ operation: ["Jpeg", "Png", "Webp"].map((format) => `VipsForeignLoad${format}Buffer`) });
sharp.cache(false);
sharp.concurrency(1);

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
function excessOf(file: Buffer, metadata: Metadata): string | null {
  const pixels = metadata.width * metadata.height;
  if (pixels > MAX_MEGAPIXELS * 1e6) return `The picture has more than ${MAX_MEGAPIXELS} megapixels. Make it smaller.`;
  const most = MAX_DECODED_BYTES / bytesPerPixelHeld(file, metadata);
  if (pixels > most)
    return `A progressive, interlaced or lossless picture like this may have ${Math.floor(most / 1e6)} megapixels. Make it smaller, or save it as an ordinary JPEG.`;
  return null;
}

function fitted(picture: Sharp, size: PictureSize): Sharp {
  return picture.resize(SIZES[size], SIZES[size], { fit: "inside", withoutEnlargement: true });
}

async function encodeSizes(file: Buffer): Promise<Decoded> {
  const picture = sharp(file, { limitInputPixels: false, failOn: "error" });
  const excess = excessOf(file, await picture.metadata());
  if (excess) return { excess };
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

process.on("message", (file: Buffer) => {
  void encodeSizes(file)
    .catch(() => null)
    .then((decoded) => process.send?.(decoded));
});
