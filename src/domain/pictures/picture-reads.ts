import { notFound } from "../../common/errors.ts";
import type { Picture, Session } from "../../db/generated/client.ts";
import { createChildLoader, createLoader, type Loader } from "../core/loaders.ts";
import type { Scope } from "../core/scope.ts";
import { seriesOfSession } from "../series/series-reads.ts";
import type { OwnerColumn } from "./picture-owners.ts";
import type { PictureSize } from "./picture-sizes.ts";
import { selectFile, selectLogo, selectPicturesOf } from "./pictures.sql.ts";

export type { Picture };

// A picture is reached only through its owner, so whoever has its address could see that.

function createPictureLoader(column: OwnerColumn | "reportId"): Loader<number | null | undefined, Picture | null> {
  const load = createChildLoader<Picture>(
    (db, ids) => db.query(selectPicturesOf(column, ids)),
    (picture) => picture[column] as number,
  );
  return async (scope, id) => (id ? ((await load(scope, id))[0] ?? null) : null);
}

export const pictureByPlayerId = createPictureLoader("playerId");
export const pictureByGameId = createPictureLoader("gameId");
export const pictureBySeriesId = createPictureLoader("seriesId");
export const pictureBySessionId = createPictureLoader("sessionId");

export const pictureByReportId = createPictureLoader("reportId");

const loadLogo = createLoader<null, Picture | null>(async ({ db }) => [(await db.query(selectLogo()))[0] ?? null]);

export function clubLogo(scope: Scope): Promise<Picture | null> {
  return loadLogo(scope, null);
}

export async function pictureOfSession(scope: Scope, session: Session): Promise<Picture | null> {
  return (
    (await pictureBySessionId(scope, session.id)) ??
    (await pictureBySeriesId(scope, (await seriesOfSession(scope, session))?.id)) ??
    pictureByGameId(scope, session.gameId)
  );
}

export function picturePath({ key }: Pick<Picture, "key">, size: PictureSize): string {
  return `/pictures/${key}/${size.toLowerCase()}.webp`;
}

/** `origin` is the address at which the caller reached this server. It is used when no public address is set. */
export function pictureUrl(
  { settings }: Scope,
  origin: string,
  picture: Pick<Picture, "key">,
  size: PictureSize,
): string {
  return (settings.publicUrl ?? origin) + picturePath(picture, size);
}

/** Takes the two last parts of a picture's address. */
export async function readPictureFile({ db }: Scope, key: string, name: string): Promise<Buffer> {
  const [, size] = /^(small|medium|large)\.webp$/.exec(name) ?? [];
  const [file] = size && /^[\w-]{24}$/.test(key) ? await db.query(selectFile(key, size.toUpperCase())) : [];
  if (!file) throw notFound("picture");
  return file.bytes;
}
