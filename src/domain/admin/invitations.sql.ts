import type { Invitation } from "../../db/generated/client.ts";
import { kysely } from "../../db/sql.ts";
import type { List } from "../core/page-loader.ts";

export const invitationList: List<Invitation, null> = {
  rows: (_criteria, now) => kysely.selectFrom("invitations").selectAll().where("expiresAt", ">", now),
  order: () => ({ name: "invitations", direction: "DESC", keys: [["id", "int"]] }),
};
