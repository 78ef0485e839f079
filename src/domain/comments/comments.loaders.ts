import { createIdLoader } from "../core/loaders.ts";
import { createPageLoader } from "../core/page-loader.ts";
import { commentList } from "./comments.sql.ts";

/** This does not check visibility. Resolvers use `visibleComment`. */
export const commentById = createIdLoader((db, ids) => db.client.comment.findMany({ where: { id: { in: ids } } }));

export const pageOfComments = createPageLoader(commentList);
