import sharp from "sharp";

export function blankPicture(width = 300, height = 200, background = "#c33") {
  return sharp({ create: { width, height, channels: 3, background } });
}
