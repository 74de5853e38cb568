-- DropIndex
DROP INDEX "runs_due_idx";

-- CreateIndex
CREATE INDEX "runs_due_tenant_id_idx" ON "runs"("due", "tenant_id");
