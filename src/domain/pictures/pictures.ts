import { randomSecret } from "../../common/secrets.ts";
import type { Picture } from "../../db/generated/client.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import type { Listeners, RemovableContent } from "../core/feature.ts";
import { refuseOverQuota, type CreationQuota } from "../core/quotas.ts";
import { budgetsOf } from "../core/rate-limits.ts";
import { recordEvent } from "../core/record-event.ts";
import { actorOf, playerSender, type Scope } from "../core/scope.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { pictureFilesOf } from "./picture-files.ts";
import { lockOwner, ownerOf } from "./picture-owners.ts";
import { copyFile, insertFile } from "./pictures.sql.ts";

export const PICTURES: CreationQuota = {
  max: 250,
  what: "pictures",
  count: (tx, uploaderId) => tx.picture.count({ where: { uploaderId } }),
};

export const PICTURE_BUDGETS = budgetsOf({
  picturesOfPlayer: { points: 200, seconds: 3600, isShared: true, what: "uploads of pictures" },
});

/** Call it before the file is received. */
export async function admitPicture(scope: Scope, nodeId: string): Promise<void> {
  await inPlayerTransaction(scope, (tx, actor) => lockOwner(tx, actor, nodeId));
  await scope.rateLimits.spend(PICTURE_BUDGETS.picturesOfPlayer, playerSender(actorOf(scope).id));
}

/** The new picture has a new address, and the old one's ends. */
export async function setPicture(scope: Scope, nodeId: string, file: Buffer): Promise<Picture> {
  const { files, ...sides } = await pictureFilesOf(file);
  return inPlayerTransaction(scope, async (tx, actor) => {
    const owner = await lockOwner(tx, actor, nodeId);
    await tx.picture.deleteMany({ where: owner.key });
    await refuseOverQuota(tx, PICTURES, actor.id);
    const picture = await tx.picture.create({
      data: { ...owner.key, ...sides, key: randomSecret(18), uploaderId: actor.id, createdAt: scope.clock() },
    });
    for (const some of files) await queryIn(tx, insertFile({ ...some, pictureId: picture.id }));
    await recordEvent(tx, scope, "picture.changed", { owner });
    return picture;
  });
}

/** Returns whether there was one. */
export function removePicture(scope: Scope, nodeId: string): Promise<boolean> {
  return inPlayerTransaction(scope, async (tx, actor) => {
    const owner = await lockOwner(tx, actor, nodeId);
    const { count } = await tx.picture.deleteMany({ where: owner.key });
    if (count > 0) await recordEvent(tx, scope, "picture.changed", { owner });
    return count > 0;
  });
}

export const pictureListeners: Listeners = {
  async "game.merged"(tx, { kept, dropped }) {
    if ((await tx.picture.count({ where: { gameId: kept.id } })) === 0)
      await tx.picture.updateMany({ where: { gameId: dropped.id }, data: { gameId: kept.id } });
  },
};

/** Keeps a picture for a report, in its middle size alone and at an address of its own. */
export async function copyForReport(
  tx: Transaction,
  { id, width, height, createdAt }: Picture,
  reportId: number,
): Promise<void> {
  const copy = await tx.picture.create({ data: { reportId, width, height, createdAt, key: randomSecret(18) } });
  await queryIn(tx, copyFile(id, copy.id, "MEDIUM"));
}

export const UPLOADED_PICTURES: RemovableContent = {
  what: "pictures",
  count: PICTURES.count,
  async remove(tx, { player, limit }, services) {
    const pictures = await tx.picture.findMany({ where: { uploaderId: player.id }, take: limit });
    await tx.picture.deleteMany({ where: { id: { in: pictures.map(({ id }) => id) } } });
    for (const owner of pictures.map(ownerOf)) if (owner) await recordEvent(tx, services, "picture.changed", { owner });
    return pictures.length;
  },
};
