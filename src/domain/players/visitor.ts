/** Holds what a request shows of a guest who signs up or logs in. */
export interface Visitor {
  /** Everyone on a club's Wi-Fi has the same one. */
  network: string;
  /** The browser was last logged in as this player. */
  lastPlayerId: number | null;
  /** The request comes straight from this machine, and not from a foreign page or through a proxy. */
  isLocal: boolean;
}

/** Commands and the demo act as this. */
export const OPERATOR: Visitor = { network: "local", lastPlayerId: null, isLocal: true };
