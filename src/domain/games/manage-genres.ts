import { z } from "zod";
import { notFound } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import { parseInput } from "../../common/input.ts";
import type { Genre } from "../../db/generated/client.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import { inAdminTransaction, lockRow } from "../core/transactions.ts";
import { genreName } from "./game-fields.ts";
import { replaceGenre, selectAndLockGenres } from "./games.sql.ts";
import { genreChanges, genreColumns } from "./genres.ts";

const newName = z.strictObject({ name: genreName });

/** The lock waits for every game that is being given this genre, since no foreign key does. */
async function lockGenre(tx: Transaction, id: string): Promise<Genre> {
  const genre = await lockRow(tx, "genres", parseId("Genre", id), "UPDATE");
  if (!genre) throw notFound("genre");
  genreChanges.publish(tx, genre.id, null);
  return genre;
}

async function dropGenre(tx: Transaction, scope: Scope, genre: Genre, heir: Genre | null): Promise<void> {
  const { id } = genre;
  await recordEvent(tx, scope, "genre.deleted", { genre, heir });
  await queryIn(tx, replaceGenre(id, heir?.id ?? null));
  await tx.genre.delete({ where: { id } });
}

/** Taking the name of another genre merges this one into it, and returns that one. */
export function renameGenre(scope: Scope, id: string, input: z.input<typeof newName>): Promise<Genre> {
  const data = genreColumns(parseInput(newName, input).name);
  return inAdminTransaction(scope, async (tx) => {
    const genre = await lockGenre(tx, id);
    const [namesake = genre] = await queryIn(tx, selectAndLockGenres([data.nameKey]));
    if (namesake.id !== genre.id) return dropGenre(tx, scope, genre, namesake).then(() => namesake);
    const renamed = await tx.genre.update({ where: { id: genre.id }, data });
    await recordEvent(tx, scope, "genre.renamed", { genre: renamed });
    return renamed;
  });
}

export function deleteGenre(scope: Scope, id: string): Promise<number> {
  return inAdminTransaction(scope, async (tx) => {
    const genre = await lockGenre(tx, id);
    await dropGenre(tx, scope, genre, null);
    return genre.id;
  });
}
