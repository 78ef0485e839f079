import type { Region } from "../../db/generated/client.ts";
import { byPlayer } from "../core/events.ts";

export const regionEvents = {
  "region.created": byPlayer<{ region: Region }>(),
  "region.renamed": byPlayer<{ region: Region }>(),
  "region.deleted": byPlayer<{ region: Region }>(),
};

declare module "../core/events.ts" {
  interface DomainEvents extends Readonly<typeof regionEvents> {}
}
