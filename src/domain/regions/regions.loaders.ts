import { createIdLoader } from "../core/loaders.ts";

export const regionById = createIdLoader((db, ids) => db.client.region.findMany({ where: { id: { in: ids } } }));
