import { type ReactElement, useEffect, useRef } from "react";
import { type Cast, drawArena } from "./draw-arena.ts";
import type { FrameFeed } from "./frame-feed.ts";

export function Arena({ feed, viewerId, players }: Cast & { feed: FrameFeed }): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    let request = requestAnimationFrame(function draw(): void {
      const frame = feed.sample(performance.now());
      if (canvas.current && frame) drawArena(canvas.current, frame, { viewerId, players });
      request = requestAnimationFrame(draw);
    });
    return () => cancelAnimationFrame(request);
  }, [feed, viewerId, players]);
  return <canvas ref={canvas} className="arena" width={0} role="img" aria-label="The arena" />;
}
