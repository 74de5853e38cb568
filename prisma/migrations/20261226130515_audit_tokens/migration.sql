-- AlterTable
ALTER TABLE "audit_entries" ADD COLUMN     "token_id" TEXT;
