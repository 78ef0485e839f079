import type { Change } from "../../db/generated/client.ts";
import { byAnyone } from "../core/events.ts";

export const changeEvents = {
  /** These entries have just been given their places in the log. One server records this for each. */
  "changes.published": byAnyone<{ changes: Change[] }>(),
};

declare module "../core/events.ts" {
  interface DomainEvents extends Readonly<typeof changeEvents> {}
}
