import { digest } from "../../common/secrets.ts";
import { alignRows, batchAcrossRequests } from "../core/batching.ts";
import type { Caller } from "../core/scope.ts";
import { withoutSender, type Services } from "../core/services.ts";
import { callerOfToken } from "../players/authenticate.ts";
import { selectPlayersWithRecords, type StoredRecord } from "./idempotency.sql.ts";

type Sent = Record<"tokenHash" | "keyHash", string>;

const identify = ({ tokenHash, keyHash }: Sent): string => tokenHash + keyHash;

const playerWithRecords = batchAcrossRequests(
  async ({ db }, all: Sent[]) => {
    const [tokenHashes, keyHashes] = [all.map(({ tokenHash }) => tokenHash), all.map(({ keyHash }) => keyHash)];
    return alignRows(all.map(identify), await db.query(selectPlayersWithRecords({ tokenHashes, keyHashes })), identify);
  },
  { identify },
);

/** Checks a token, and reads what its player has stored under an `Idempotency-Key`, in one statement. */
export async function callerAndRecords(
  services: Services,
  tokenHash: string,
  key: string,
): Promise<[Caller | null, StoredRecord[]]> {
  const found = await playerWithRecords(withoutSender(services), { tokenHash, keyHash: digest(key) });
  if (!found) return [null, []];
  const { records, keyHash: _, ...player } = found;
  return [await callerOfToken(services, player), records];
}
