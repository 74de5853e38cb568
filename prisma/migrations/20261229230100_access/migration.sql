-- AlterTable
ALTER TABLE "plans" ADD COLUMN     "approved_erasure" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "tokens" ADD COLUMN     "parent_id" UUID;

-- AlterTable
ALTER TABLE "users" ADD COLUMN     "sso_until" TIMESTAMPTZ(3);

-- CreateTable
CREATE TABLE "sso_renewals" (
    "user_id" UUID NOT NULL,
    "refresh_token" TEXT NOT NULL,
    "due_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "sso_renewals_pkey" PRIMARY KEY ("user_id")
);

-- AddForeignKey
ALTER TABLE "sso_renewals" ADD CONSTRAINT "sso_renewals_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- The audit log knows which token made which, also through one that has been revoked since.
WITH RECURSIVE made AS (
  SELECT substring("after" FROM '^\{"id":"([0-9a-f-]{36})"') AS id, "token_id" AS parent
  FROM "audit_entries" WHERE "action" = 'token.create' AND "token_id" IS NOT NULL
), line AS (
  SELECT id, parent FROM made
  UNION SELECT line.id, made.parent FROM line JOIN made ON made.id = line.parent
    WHERE NOT EXISTS (SELECT FROM "tokens" WHERE "tokens"."id"::text = line.parent)
)
UPDATE "tokens" SET "parent_id" = line.parent::uuid FROM line
WHERE "tokens"."id"::text = line.id AND line.parent IN (SELECT "id"::text FROM "tokens");

-- Those who use single sign-on have a week to sign in again.
UPDATE "users" SET "sso_until" = now() + interval '7 days' WHERE "sso_subject" IS NOT NULL;

UPDATE "users" SET "invite_hash" = NULL, "invite_expires_at" = NULL WHERE "disabled";
