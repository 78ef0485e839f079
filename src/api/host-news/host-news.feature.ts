import { DROPPED_OUT, SESSION_FILLED } from "../../domain/host-news/host-news-kinds.ts";
import { hostNewsListeners, hostNewsWorker } from "../../domain/host-news/host-news.ts";
import type { Feature } from "../../server/feature.ts";

export const hostNewsFeature: Feature = {
  listeners: hostNewsListeners,
  workers: [hostNewsWorker],
  notificationKinds: [DROPPED_OUT, SESSION_FILLED],
};
