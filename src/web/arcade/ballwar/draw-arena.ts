import type { FrameFragment } from "../../generated/operations.ts";
import type { Ball } from "./frame-feed.ts";
import { PAINTS } from "./paints.ts";

const SHAPES = new Map(
  Object.entries(PAINTS).map(([paint, { body, detail }]) => [
    paint,
    { body: new Path2D(body), detail: new Path2D(detail) },
  ]),
);

export interface Cast {
  viewerId: string;
  players: { id: string; name: string }[];
}

/** `pixel` is the size of one CSS pixel in arena units, for lines and text that must not shrink with the screen. */
interface Pen {
  context: CanvasRenderingContext2D;
  ink: string;
  pixel: number;
}

function drawBall({ context, ink, pixel }: Pen, { x, y, vx, vy, radius, paint, color }: Ball): void {
  const shape = SHAPES.get(paint);
  if (!shape) return;
  context.save();
  context.translate(x, y);
  context.scale(radius, radius);
  if (PAINTS[paint].turns) context.rotate(Math.atan2(vy, vx));
  context.fillStyle = color;
  context.fill(shape.body);
  context.fillStyle = context.strokeStyle = ink;
  context.lineWidth = pixel / radius;
  context.globalAlpha = 0.35;
  context.stroke(shape.body);
  context.globalAlpha = 0.75;
  context.fill(shape.detail);
  context.restore();
}

function markPlayer({ context, ink, pixel }: Pen, { x, y, radius, color }: Ball, name: string, isMine: boolean): void {
  const reach = radius + (isMine ? 6 : 1) * pixel;
  context.save();
  if (isMine) {
    context.beginPath();
    context.arc(x, y, reach, 0, 2 * Math.PI);
    context.strokeStyle = ink;
    context.lineWidth = 2 * pixel;
    context.stroke();
    context.fillStyle = `${color}44`;
    context.fill();
  }
  context.fillStyle = ink;
  context.font = `${isMine ? 700 : 500} ${12 * pixel}px system-ui, sans-serif`;
  context.textAlign = "center";
  const above = y - reach - 5 * pixel;
  context.fillText(isMine ? "You" : name, x, above > 12 * pixel ? above : y + reach + 14 * pixel, 120 * pixel);
  context.restore();
}

/** The style sheet sets the canvas's background and `color`, so the drawing follows the theme. */
export function drawArena(canvas: HTMLCanvasElement, frame: FrameFragment, { viewerId, players }: Cast): void {
  const context = canvas.getContext("2d");
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  if (!context || width === 0) return;
  const scale = width / frame.width;
  if (canvas.width !== width) Object.assign(canvas, { width, height: Math.round(frame.height * scale) });
  context.setTransform(scale, 0, 0, scale, 0, 0);
  context.clearRect(0, 0, frame.width + 1 / scale, frame.height + 1 / scale);

  const pen = { context, ink: getComputedStyle(canvas).color, pixel: devicePixelRatio / scale };
  for (const ball of frame.balls) drawBall(pen, ball);
  for (const { id, name } of players) {
    for (const ball of frame.balls) if (ball.playerId === id) markPlayer(pen, ball, name, id === viewerId);
  }
}
