import type { Poll } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";

/**
 * Gives the dropped game's options to the kept one, and returns their polls. Where a poll would offer the same thing
 * twice, the two options become one, and a voter who answered both keeps their answer to the kept one.
 */
export async function mergeOptions(tx: Transaction, keptId: number, droppedId: number): Promise<Poll[]> {
  const options = await tx.pollOption.findMany({ where: { gameId: droppedId }, include: { poll: true } });
  for (const { id, pollId, startsAt, isChosen } of options) {
    const twin = await tx.pollOption.findFirst({
      where: { pollId, startsAt, gameId: keptId },
      include: { votes: true },
    });
    if (!twin) continue;
    const playerId = { notIn: twin.votes.map((vote) => vote.playerId) };
    await tx.vote.updateMany({ where: { optionId: id, playerId }, data: { optionId: twin.id } });
    await tx.pollOption.delete({ where: { id } });
    if (isChosen) await tx.pollOption.update({ where: { id: twin.id }, data: { isChosen } });
  }
  await tx.pollOption.updateMany({ where: { gameId: droppedId }, data: { gameId: keptId } });
  return options.map(({ poll }) => poll);
}
