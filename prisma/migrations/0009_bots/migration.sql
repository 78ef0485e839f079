-- A restore migrates and loads in one transaction, where a value from ADD VALUE cannot be used. So enums are replaced.
DROP INDEX "players_notable_idx";
ALTER TYPE "role" RENAME TO "former_role";
CREATE TYPE "role" AS ENUM ('MEMBER', 'ADMIN', 'BOT');
ALTER TABLE "players" ALTER COLUMN "role" TYPE "role" USING "role"::text::"role";
DROP TYPE "former_role";
CREATE INDEX "players_notable_idx" ON "players" ("usernameKey") WHERE "role" = 'ADMIN' OR "isSuspended";

ALTER TYPE "notification_kind" RENAME TO "former_notification_kind";
CREATE TYPE "notification_kind" AS ENUM ('SEATED', 'REMOVED', 'MADE_OWNER', 'SESSION_CHANGED', 'SESSION_DELETED', 'REMINDER', 'QUEST_UPDATED', 'WAITLISTED', 'LEFT');
ALTER TABLE "notifications" ALTER COLUMN "kind" TYPE "notification_kind" USING "kind"::text::"notification_kind";
DROP TYPE "former_notification_kind";

ALTER TABLE "notifications" ADD COLUMN "actorId" INTEGER;
CREATE INDEX "notifications_actorId_idx" ON "notifications"("actorId");
ALTER TABLE "notifications" ADD CONSTRAINT "notifications_actorId_fkey" FOREIGN KEY ("actorId") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;
