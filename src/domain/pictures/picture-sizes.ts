/** Gives the longest side of each size, in pixels. */
export const SIZES = { SMALL: 192, MEDIUM: 640, LARGE: 1600 };

export type PictureSize = keyof typeof SIZES;

export interface PictureFiles {
  width: number;
  height: number;
  files: { size: PictureSize; bytes: Buffer }[];
}
