import type { CreationQuota } from "../core/quotas.ts";

export const ALL_SESSIONS: CreationQuota = {
  max: 20_000,
  what: "sessions",
  count: (tx, creatorId) => tx.session.count({ where: { creatorId } }),
};

export const COMING_SESSIONS: CreationQuota = {
  max: 2000,
  what: "coming sessions",
  count: (tx, creatorId, now) => tx.session.count({ where: { creatorId, endsAt: { gt: now } } }),
};
