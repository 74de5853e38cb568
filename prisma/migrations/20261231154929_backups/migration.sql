-- AlterTable
ALTER TABLE "snapshots" ADD COLUMN     "as_of" TIMESTAMPTZ(3);

-- CreateTable
CREATE TABLE "backup_jobs" (
    "tenant_id" UUID NOT NULL,
    "address" TEXT NOT NULL,
    "server" TEXT NOT NULL,
    "every_ms" DOUBLE PRECISION NOT NULL,
    "keep" INTEGER NOT NULL,
    "offset_ms" DOUBLE PRECISION NOT NULL,
    "depth" INTEGER NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "due_at" TIMESTAMPTZ(3) NOT NULL,
    "running_until" TIMESTAMPTZ(3),
    "attempt" UUID,
    "error" TEXT,
    "impossible" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "backup_jobs_pkey" PRIMARY KEY ("tenant_id","address")
);

-- CreateTable
CREATE TABLE "backup_scans" (
    "tenant_id" UUID NOT NULL,
    "version" TEXT NOT NULL,
    "streams" INTEGER NOT NULL,

    CONSTRAINT "backup_scans_pkey" PRIMARY KEY ("tenant_id")
);

-- CreateTable
CREATE TABLE "own_backup_job" (
    "id" INTEGER NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "tried_at" TIMESTAMPTZ(3),
    "running_until" TIMESTAMPTZ(3),
    "attempt" TEXT,
    "as_of" TIMESTAMPTZ(3),
    "error" TEXT,

    CONSTRAINT "own_backup_job_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "backup_jobs_due_at_idx" ON "backup_jobs"("due_at");

-- CreateIndex
CREATE INDEX "backup_jobs_running_until_idx" ON "backup_jobs"("running_until");

-- CreateIndex
CREATE INDEX "snapshots_tenant_id_address_idx" ON "snapshots"("tenant_id", "address");

-- AddForeignKey
ALTER TABLE "backup_jobs" ADD CONSTRAINT "backup_jobs_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "backup_scans" ADD CONSTRAINT "backup_scans_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;
