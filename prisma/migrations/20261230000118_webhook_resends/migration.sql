-- AlterTable
ALTER TABLE "webhook_deliveries" ADD COLUMN     "resends" INTEGER NOT NULL DEFAULT 0;
