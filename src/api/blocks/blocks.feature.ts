import { blockEvents } from "../../domain/blocks/blocks.events.ts";
import { BLOCKS } from "../../domain/blocks/blocks.ts";
import type { Feature } from "../../server/feature.ts";
import { BlockResolver } from "./block.resolver.ts";

export const blocksFeature: Feature = {
  resolvers: [BlockResolver],
  tables: {
    blocks: {
      personal: {
        playerId: { onDelete: "DELETE", myData: "blocks" },
        blockedId: { onDelete: "DELETE", unlistedBecause: "No one is told that they are blocked." },
      },
      quotas: [BLOCKS],
    },
  },
  events: blockEvents,
};
