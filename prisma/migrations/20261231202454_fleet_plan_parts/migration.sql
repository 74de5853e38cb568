-- AlterTable
ALTER TABLE "fleet_plans" ADD COLUMN     "head" TEXT,
ADD COLUMN     "unfinished" TEXT;

-- CreateTable
CREATE TABLE "fleet_plan_parts" (
    "fleet_plan_id" UUID NOT NULL,
    "index" INTEGER NOT NULL,
    "size" INTEGER NOT NULL,
    "tenants" BYTEA NOT NULL,
    "outcomes" BYTEA,
    "details" BYTEA,

    CONSTRAINT "fleet_plan_parts_pkey" PRIMARY KEY ("fleet_plan_id","index")
);

-- AddForeignKey
ALTER TABLE "fleet_plan_parts" ADD CONSTRAINT "fleet_plan_parts_fleet_plan_id_fkey" FOREIGN KEY ("fleet_plan_id") REFERENCES "fleet_plans"("id") ON DELETE CASCADE ON UPDATE CASCADE;
