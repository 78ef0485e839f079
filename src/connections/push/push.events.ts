import { byPlayer } from "../../domain/core/events.ts";

export const pushEvents = {
  /** A device was added or removed, or other kinds were chosen. */
  "push.changed": byPlayer(),
};

declare module "../../domain/core/events.ts" {
  interface DomainEvents extends Readonly<typeof pushEvents> {}
}
