import { byPlayer } from "../core/events.ts";
import type { Owner } from "./picture-owners.ts";

export const pictureEvents = {
  /** A picture was set, replaced or removed. */
  "picture.changed": byPlayer<{ owner: Owner }>({ subjects: ({ owner }) => [owner] }),
};

declare module "../core/events.ts" {
  interface DomainEvents extends Readonly<typeof pictureEvents> {}
}
