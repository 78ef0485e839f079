import { parseId } from "../../common/id.ts";
import type { Scope } from "../core/scope.ts";

export interface ContentCount {
  what: string;
  count: number;
}

/** Counts what `removeContent` would remove. */
export async function countContent({ db, features, clock }: Scope, playerId: string): Promise<ContentCount[]> {
  const counts: ContentCount[] = [];
  for (const content of features.flatMap(({ removableContent = [] }) => removableContent))
    counts.push({ what: content.what, count: await content.count(db.client, parseId("Player", playerId), clock()) });
  return counts.filter(({ count }) => count > 0);
}
