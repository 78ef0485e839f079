import { createChildLoader } from "../core/loaders.ts";

export const alertsByPlayerId = createChildLoader(
  (db, ids) => db.client.signUpAlert.findMany({ where: { playerId: { in: ids } } }),
  ({ playerId }) => playerId,
);
