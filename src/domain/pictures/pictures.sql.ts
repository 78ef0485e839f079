import { sql } from "kysely";
import type { Picture } from "../../db/generated/client.ts";
import { anyOf, kysely, type Query } from "../../db/sql.ts";
import type { OwnerColumn } from "./picture-owners.ts";
import type { PictureSize } from "./picture-sizes.ts";

export function selectPicturesOf(column: OwnerColumn | "reportId", ids: number[]): Query<Picture> {
  return kysely.selectFrom("pictures").selectAll().where(column, "=", anyOf(ids));
}

// Prisma would copy each file several times on its way.

export function insertFile(file: { pictureId: number; size: string; bytes: Buffer }): Query<unknown> {
  return kysely.insertInto("picture_files").values(file);
}

export function selectFile(key: string, size: string): Query<{ bytes: Buffer }> {
  return kysely
    .selectFrom("pictures")
    .innerJoin("picture_files", "pictureId", "id")
    .select("bytes")
    .where("key", "=", key)
    .where("size", "=", size);
}

export function copyFile(fromId: number, toId: number, size: PictureSize): Query<unknown> {
  return sql`INSERT INTO picture_files SELECT ${toId}, size, bytes FROM picture_files WHERE "pictureId" = ${fromId} AND size = ${size}`;
}

export function selectLogo(): Query<Picture> {
  return kysely.selectFrom("pictures").selectAll().where("isLogo", "=", true);
}
