-- AlterTable
ALTER TABLE "audit_entries" ADD COLUMN     "ref" TEXT;
