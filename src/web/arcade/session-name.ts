import type { ArcadeSessionFragment } from "../generated/operations.ts";

export function sessionName({ title, game }: ArcadeSessionFragment): string {
  return title ?? game.name;
}
