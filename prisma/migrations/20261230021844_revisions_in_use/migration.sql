-- AlterTable
ALTER TABLE "plans" ADD COLUMN     "draft_digest" TEXT,
ADD COLUMN     "shipped_manifests" TEXT;

-- AlterTable
ALTER TABLE "runs" ADD COLUMN     "skips_deferred" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "drafted_revisions" (
    "fleet_plan_id" UUID NOT NULL,
    "document" TEXT NOT NULL,
    "etag" TEXT,
    "revision_id" TEXT NOT NULL,
    "variants" TEXT[],

    CONSTRAINT "drafted_revisions_pkey" PRIMARY KEY ("fleet_plan_id","document")
);

-- CreateTable
CREATE TABLE "planned_moves" (
    "plan_id" UUID NOT NULL,
    "document" TEXT NOT NULL,
    "revision_id" TEXT NOT NULL,
    "earlier" TEXT[],

    CONSTRAINT "planned_moves_pkey" PRIMARY KEY ("plan_id","document")
);

-- AddForeignKey
ALTER TABLE "drafted_revisions" ADD CONSTRAINT "drafted_revisions_fleet_plan_id_fkey" FOREIGN KEY ("fleet_plan_id") REFERENCES "fleet_plans"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "planned_moves" ADD CONSTRAINT "planned_moves_plan_id_fkey" FOREIGN KEY ("plan_id") REFERENCES "plans"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Until now these were only in each plan's JSON.
INSERT INTO drafted_revisions (fleet_plan_id, document, etag, revision_id, variants)
SELECT id, key, value ->> 'etag', value ->> 'revision', ARRAY(SELECT json_array_elements_text(value -> 'variants'))
FROM fleet_plans, json_each(basis::json -> 'drafted');

INSERT INTO planned_moves (plan_id, document, revision_id, earlier)
SELECT plans.id, key, value, ARRAY(
  SELECT json_array_elements_text(basis::json -> 'order' -> 'earlier' -> key)
  UNION SELECT id FROM revisions WHERE id = basis::json -> 'etags' ->> key AND id <> value)
FROM (SELECT id, basis FROM plans WHERE fleet_plan_id IS NOT NULL OFFSET 0) AS plans,
  json_each_text(basis::json -> 'order' -> 'revisions');

-- Postgres refuses JSON with an escaped NUL or half a surrogate pair, and a draft is its author's text.
UPDATE plans SET
  draft_digest = encode(sha256(convert_to((asked -> 'draft')::text, 'UTF8')), 'hex'),
  shipped_manifests = CASE
    WHEN mode <> 'apply' OR coalesce(asked -> 'only', asked -> 'delta', asked -> 'repair', asked -> 'restore') IS NOT NULL THEN NULL
    WHEN asked -> 'scope' IS NULL THEN '*'
    ELSE array_to_string(ARRAY(SELECT json_array_elements_text(asked -> 'scope' -> 'manifests')), ' ') END
FROM (
  SELECT id, regexp_replace(basis, '\\u(0000|d[89a-f][0-9a-f]{2})', '\\ufffd', 'g')::json -> 'order' AS asked FROM plans OFFSET 0
) AS stored WHERE stored.id = plans.id;

UPDATE runs SET skips_deferred = true
WHERE regexp_replace(options, '\\u(0000|d[89a-f][0-9a-f]{2})', '\\ufffd', 'g')::json ->> 'timeoutMs' = '0';
