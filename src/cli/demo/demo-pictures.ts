import { readFile } from "node:fs/promises";
import { nodeIdOf } from "../../common/id.ts";
import { packagePath } from "../../common/package.ts";
import { setPicture } from "../../domain/pictures/pictures.ts";
import { updateProfile } from "../../domain/players/account.ts";
import type { Catalogue } from "./demo-games.ts";
import type { DemoPlayers } from "./demo-players.ts";

export async function seedPictures({ wren, moss }: DemoPlayers, games: Catalogue): Promise<void> {
  await updateProfile(wren, {
    bio: "I teach Wingspan on Thursdays, and keep the club's shelf.\nhttps://example.org/shelf",
  });
  await updateProfile(moss, { bio: "Dungeon master. Brings the dice, forgets the pencils." });
  const cover = await readFile(packagePath("src/cli/demo/islands.webp"));
  await setPicture(wren, nodeIdOf("Game", Number(games.Catan)), cover);
}
