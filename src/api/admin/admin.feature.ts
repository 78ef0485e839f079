import { adminEvents } from "../../domain/admin/admin.events.ts";
import { APPLICATION, applicationListeners, APPROVED } from "../../domain/admin/applications.ts";
import { selectResetExpiry } from "../../domain/players/my-data.sql.ts";
import type { Feature } from "../../server/feature.ts";
import { AdminResolver } from "./admin.resolver.ts";
import { addBackupRoutes } from "./backup.routes.ts";
import { InvitationResolver } from "./invitation.resolver.ts";
import { MemberResolver } from "./member.resolver.ts";

export const adminFeature: Feature = {
  resolvers: [AdminResolver, InvitationResolver, MemberResolver],
  routes: addBackupRoutes,
  tables: {
    invitations: { expiry: { column: "expiresAt" }, limitedBy: "Only admins invite." },
    password_resets: {
      personal: {
        playerId: { onDelete: "AT_LAST", myData: "resetCodeExpiresAt", omit: ["hash"], select: selectResetExpiry },
      },
      expiry: { column: "expiresAt" },
      limitedBy: "A player has one.",
    },
  },
  events: adminEvents,
  listeners: applicationListeners,
  notificationKinds: [APPLICATION, APPROVED],
};
