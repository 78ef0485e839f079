ALTER TABLE "community" ADD COLUMN "browserSecret" UUID NOT NULL DEFAULT gen_random_uuid();

ALTER TABLE "players" ALTER COLUMN "emailKey" DROP NOT NULL;

-- These may have gone to a stranger.
DELETE FROM "email_codes"
WHERE "purpose" = 'RESET' AND "playerId" NOT IN (SELECT "playerId" FROM "mailboxes" WHERE "isVerified");

-- It was not stored how a login was made, so any of its player's identities may have made it.
ALTER TABLE "tokens" ADD COLUMN "identityIds" INTEGER[] NOT NULL DEFAULT '{}';
UPDATE "tokens" SET "identityIds" = linked.ids
FROM (SELECT "playerId", array_agg("id") AS ids FROM "identities" GROUP BY "playerId") linked
WHERE linked."playerId" = "tokens"."playerId" AND "name" IS NULL;

CREATE TYPE "mail_state" AS ENUM ('QUEUED', 'SENT', 'REFUSED');

-- It was not stored what became of the mail of any other invitation.
ALTER TABLE "invitations" ADD COLUMN "mailState" "mail_state";
UPDATE "invitations" SET "mailState" = 'QUEUED'
WHERE to_jsonb("id") IN (SELECT "payload" -> 'invitationId' FROM "jobs" WHERE "queue" = 'mail');

ALTER TABLE "jobs" ADD COLUMN "priority" INTEGER NOT NULL DEFAULT 0;

-- Waiting behind another message used to count as an attempt, so every count starts again.
UPDATE "jobs" SET
    "attempts" = 0,
    "priority" = CASE "payload" ->> 'type' WHEN 'invitation' THEN 0 WHEN 'notification' THEN 1 ELSE 2 END,
    "payload" = jsonb_build_object('queuedAt', floor(extract(epoch FROM "runAt") * 1000)) || CASE
        WHEN "payload" ->> 'type' = 'notification' THEN jsonb_build_object(
            'type', 'news',
            'id', "payload" -> 'id',
            'playerId', "payload" -> 'playerId',
            'actorId', "payload" -> 'hostId',
            'items', jsonb_build_array(
                "payload" - 'type' - 'id' - 'playerId' - 'hostId' || jsonb_build_object('actorId', "payload" -> 'hostId')
            )
        )
        ELSE "payload"
    END
WHERE "queue" = 'mail';

CREATE TABLE "mailed_events" (
    "playerId" INTEGER NOT NULL,
    "sessionId" INTEGER NOT NULL,
    "isInvitation" BOOLEAN NOT NULL DEFAULT false,
    "detailsHash" TEXT,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    CONSTRAINT "mailed_events_pkey" PRIMARY KEY ("playerId", "sessionId")
);

ALTER TABLE "mailed_events" ADD CONSTRAINT "mailed_events_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- It was not stored which events were mailed, but the notifications show which are likely to have been.
INSERT INTO "mailed_events" ("playerId", "sessionId", "expiresAt")
SELECT DISTINCT n."playerId", s."id", s."endsAt"
FROM "notifications" n
JOIN "mailboxes" m ON m."playerId" = n."playerId" AND m."isVerified" AND n."kind" = ANY (m."kinds")
JOIN "sessions" s ON s."id" = n."sessionId" AND NOT s."isCancelled"
JOIN "participants" p ON p."sessionId" = s."id" AND p."playerId" = n."playerId" AND p."status" = 'SEATED'
WHERE n."kind" IN ('SEATED', 'SESSION_CHANGED');
