import { clamp, type Body } from "./body.ts";

function colorWheel(darkest: number, brightest: number): string[] {
  return Array.from({ length: 360 }, (_, hue) => {
    const channels = [0, 120, 240].map((peak) => {
      const degreesAway = Math.min(Math.abs(hue - peak), 360 - Math.abs(hue - peak));
      const level = darkest + (brightest - darkest) * clamp(2 - degreesAway / 60, 0, 1);
      return Math.round(level).toString(16).padStart(2, "0");
    });
    return `#${channels.join("")}`;
  });
}

const VIVID = colorWheel(32, 255);
const MUTED = colorWheel(112, 200);

/** Players' balls are vivid, to stand out from the rest. */
export function colorOf({ hue, playerId }: Body): string {
  return (playerId === null ? MUTED : VIVID)[Math.floor(hue)] ?? "#808080";
}
