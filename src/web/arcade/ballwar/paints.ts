import type { BallPaint } from "../../generated/operations.ts";

interface Paint {
  /** These are SVG paths for a ball of radius 1 that heads to the right. */
  body: string;
  detail?: string;
  turns?: boolean;
}

const DISC = "M1 0A1 1 0 0 0-1 0A1 1 0 0 0 1 0z";

export const PAINTS: Record<BallPaint, Paint> = {
  BALL: { body: DISC, detail: "M-.7-.1A.7 .7 0 0 1-.1-.7A1.1 1.1 0 0 0-.7-.1z" },
  SQUARE: { body: "M-.85-.85h1.7v1.7h-1.7z" },
  TRIANGLE: { body: "M1.3 0L-.8 1.1V-1.1z", turns: true },
  FISH: {
    body: "M1.2 0Q.3-1.4-.7-.2L-1.3-.75V.75L-.7 .2Q.3 1.4 1.2 0z",
    detail: "M.7-.15a.17 .17 0 0 0-.34 0a.17 .17 0 0 0 .34 0z",
    turns: true,
  },
  PLANET: {
    body: DISC,
    detail:
      "M-1 .05Q-1.5 .4-1.4 .55C-1.1 .95 1.6-.1 1.4-.55Q1.3-.7 .8-.6L.88-.48C2-.6-.5 .6-1.15 .45Q-1.25 .35-.98 .18z",
  },
};
