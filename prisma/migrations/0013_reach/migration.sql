CREATE TYPE "code_purpose" AS ENUM ('VERIFY', 'RESET', 'INVITE');

ALTER TABLE "players" ADD COLUMN "usernameSkeleton" TEXT, ADD COLUMN "usernameKeySkeleton" TEXT;

CREATE TABLE "mailboxes" (
    "playerId" INTEGER NOT NULL,
    "isVerified" BOOLEAN NOT NULL DEFAULT false,
    "kinds" "notification_kind"[] NOT NULL,
    "unsubscribeKey" TEXT NOT NULL,
    CONSTRAINT "mailboxes_pkey" PRIMARY KEY ("playerId")
);

CREATE TABLE "invitations" (
    "id" SERIAL NOT NULL,
    "email" TEXT NOT NULL,
    "emailKey" TEXT NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    CONSTRAINT "invitations_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "email_codes" (
    "hash" TEXT NOT NULL,
    "purpose" "code_purpose" NOT NULL,
    "playerId" INTEGER,
    "invitationId" INTEGER,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    CONSTRAINT "email_codes_pkey" PRIMARY KEY ("hash")
);

CREATE TABLE "identities" (
    "id" SERIAL NOT NULL,
    "playerId" INTEGER NOT NULL,
    "provider" TEXT NOT NULL,
    "issuer" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "label" TEXT NOT NULL,
    "provenEmail" TEXT,
    CONSTRAINT "identities_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "sign_in_tickets" (
    "hash" TEXT NOT NULL,
    "provider" TEXT NOT NULL,
    "issuer" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "name" TEXT,
    "username" TEXT,
    "email" TEXT,
    "isEmailVerified" BOOLEAN NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    CONSTRAINT "sign_in_tickets_pkey" PRIMARY KEY ("hash")
);

CREATE TABLE "discord_posts" (
    "id" SERIAL NOT NULL,
    "channelId" TEXT NOT NULL,
    "sessionId" INTEGER NOT NULL,
    "messageId" TEXT,
    "contentHash" TEXT,
    "isOpen" BOOLEAN NOT NULL DEFAULT true,
    "isDismissed" BOOLEAN NOT NULL DEFAULT false,
    CONSTRAINT "discord_posts_pkey" PRIMARY KEY ("id")
);

CREATE INDEX "players_usernameSkeleton_idx" ON "players"("usernameSkeleton");
CREATE INDEX "players_usernameKeySkeleton_idx" ON "players"("usernameKeySkeleton");
CREATE UNIQUE INDEX "mailboxes_unsubscribeKey_key" ON "mailboxes"("unsubscribeKey");
CREATE UNIQUE INDEX "invitations_emailKey_key" ON "invitations"("emailKey");
CREATE INDEX "email_codes_playerId_idx" ON "email_codes"("playerId");
CREATE INDEX "email_codes_invitationId_idx" ON "email_codes"("invitationId");
CREATE UNIQUE INDEX "identities_issuer_subject_key" ON "identities"("issuer", "subject");
CREATE INDEX "identities_playerId_idx" ON "identities"("playerId");
CREATE UNIQUE INDEX "discord_posts_channelId_sessionId_key" ON "discord_posts"("channelId", "sessionId");
CREATE INDEX "discord_posts_isOpen_idx" ON "discord_posts"("isOpen");

ALTER TABLE "mailboxes" ADD CONSTRAINT "mailboxes_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "email_codes" ADD CONSTRAINT "email_codes_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "email_codes" ADD CONSTRAINT "email_codes_invitationId_fkey" FOREIGN KEY ("invitationId") REFERENCES "invitations"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "identities" ADD CONSTRAINT "identities_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "email_codes" ADD CONSTRAINT "email_codes_fit_purpose"
    CHECK (("purpose" = 'INVITE') = ("invitationId" IS NOT NULL) AND ("playerId" IS NULL) <> ("invitationId" IS NULL));
