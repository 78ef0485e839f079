ALTER TABLE "community" ADD COLUMN "historyId" UUID NOT NULL DEFAULT gen_random_uuid();
ALTER TABLE "tokens" ADD COLUMN "lastUsedAt" TIMESTAMPTZ(3);
ALTER TABLE "plays" ADD COLUMN "confirmedAt" TIMESTAMPTZ(3);

CREATE TYPE "audience" AS ENUM ('ALL', 'MEMBERS', 'ADMINS');

CREATE TABLE "pending_changes" (
    "id" BIGSERIAL NOT NULL,
    "type" TEXT NOT NULL,
    "subjectType" TEXT NOT NULL,
    "subjectId" INTEGER NOT NULL,
    "audience" "audience" NOT NULL,
    "actorId" INTEGER,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "heldFor" INTEGER,
    CONSTRAINT "pending_changes_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "changes" (
    "id" BIGSERIAL NOT NULL,
    "type" TEXT NOT NULL,
    "subjectType" TEXT NOT NULL,
    "subjectId" INTEGER NOT NULL,
    "audience" "audience" NOT NULL,
    "actorId" INTEGER,
    "at" TIMESTAMPTZ(3) NOT NULL,
    CONSTRAINT "changes_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "expired_changes" (
    "type" TEXT NOT NULL,
    "audience" "audience" NOT NULL,
    "lastId" BIGINT NOT NULL,
    CONSTRAINT "expired_changes_pkey" PRIMARY KEY ("type", "audience")
);

CREATE INDEX "changes_audience_id_idx" ON "changes"("audience", "id");
CREATE INDEX "changes_audience_type_id_idx" ON "changes"("audience", "type", "id");
CREATE INDEX "changes_actorId_idx" ON "changes"("actorId");

ALTER TABLE "changes" ADD CONSTRAINT "changes_actorId_fkey" FOREIGN KEY ("actorId") REFERENCES "players"("id") ON DELETE SET NULL ON UPDATE CASCADE;
