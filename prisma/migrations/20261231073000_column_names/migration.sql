ALTER TABLE "plans" RENAME COLUMN "basis" TO "purpose_and_preconditions";
ALTER TABLE "fleet_plans" RENAME COLUMN "basis" TO "pending_tenants";
