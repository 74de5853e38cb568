-- AlterTable
ALTER TABLE "fleet_plans" ADD COLUMN     "groups" BYTEA;
