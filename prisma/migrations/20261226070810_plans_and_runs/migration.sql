-- CreateTable
CREATE TABLE "tenant_checks" (
    "tenant_id" UUID NOT NULL,
    "version" TEXT NOT NULL,
    "reachability" TEXT NOT NULL,
    "detail" TEXT,
    "resources" INTEGER NOT NULL,
    "pending" INTEGER NOT NULL,
    "drifted" TEXT[],
    "blockers" INTEGER NOT NULL,
    "checked_at" TIMESTAMPTZ(3) NOT NULL,
    "due_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "tenant_checks_pkey" PRIMARY KEY ("tenant_id")
);

-- CreateTable
CREATE TABLE "revisions" (
    "id" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "yaml" TEXT,

    CONSTRAINT "revisions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "pins" (
    "tenant_id" UUID NOT NULL,
    "document" TEXT NOT NULL,
    "revision_id" TEXT NOT NULL,

    CONSTRAINT "pins_pkey" PRIMARY KEY ("tenant_id","document")
);

-- CreateTable
CREATE TABLE "fleet_plans" (
    "id" UUID NOT NULL,
    "author" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "basis" TEXT NOT NULL,
    "approved_by" TEXT,
    "approved_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "fleet_plans_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "rollouts" (
    "id" UUID NOT NULL,
    "fleet_plan_id" UUID NOT NULL,
    "status" TEXT NOT NULL,
    "author" TEXT NOT NULL,
    "options" TEXT NOT NULL,
    "wave" INTEGER NOT NULL DEFAULT 0,
    "cancel_requested" BOOLEAN NOT NULL DEFAULT false,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "ended_at" TIMESTAMPTZ(3),

    CONSTRAINT "rollouts_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "plans" (
    "id" UUID NOT NULL,
    "tenant_id" UUID NOT NULL,
    "verdict" TEXT NOT NULL,
    "mode" TEXT NOT NULL,
    "ref" TEXT,
    "author" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "has_hazards" BOOLEAN NOT NULL,
    "review" BYTEA NOT NULL,
    "outline" TEXT NOT NULL,
    "basis" TEXT NOT NULL,
    "steps" BYTEA NOT NULL,
    "approved_by" TEXT,
    "approved_at" TIMESTAMPTZ(3),
    "run_id" UUID,
    "fleet_plan_id" UUID,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "plans_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "runs" (
    "id" UUID NOT NULL,
    "tenant_id" UUID NOT NULL,
    "plan_id" UUID,
    "status" TEXT NOT NULL,
    "error" TEXT,
    "author" TEXT NOT NULL,
    "ref" TEXT,
    "options" TEXT NOT NULL,
    "idempotency_key" TEXT,
    "request_digest" TEXT,
    "checked" BOOLEAN NOT NULL DEFAULT false,
    "cancel_requested" BOOLEAN NOT NULL DEFAULT false,
    "due" BOOLEAN NOT NULL DEFAULT true,
    "wake_at" TIMESTAMPTZ(3),
    "waits_until" TIMESTAMPTZ(3),
    "done" INTEGER NOT NULL DEFAULT 0,
    "total" INTEGER NOT NULL DEFAULT 0,
    "rollout_id" UUID,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "started_at" TIMESTAMPTZ(3),
    "ended_at" TIMESTAMPTZ(3),

    CONSTRAINT "runs_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "run_entries" (
    "run_id" UUID NOT NULL,
    "seq" INTEGER NOT NULL,
    "body" TEXT NOT NULL,

    CONSTRAINT "run_entries_pkey" PRIMARY KEY ("run_id","seq")
);

-- CreateTable
CREATE TABLE "turns" (
    "tenant_id" UUID NOT NULL,
    "fence" INTEGER NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,
    "records_revision" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "turns_pkey" PRIMARY KEY ("tenant_id")
);

-- CreateIndex
CREATE INDEX "tenant_checks_due_at_idx" ON "tenant_checks"("due_at");

-- CreateIndex
CREATE INDEX "pins_document_idx" ON "pins"("document");

-- CreateIndex
CREATE UNIQUE INDEX "rollouts_fleet_plan_id_key" ON "rollouts"("fleet_plan_id");

-- CreateIndex
CREATE INDEX "plans_tenant_id_created_at_idx" ON "plans"("tenant_id", "created_at");

-- CreateIndex
CREATE INDEX "plans_fleet_plan_id_idx" ON "plans"("fleet_plan_id");

-- CreateIndex
CREATE INDEX "runs_tenant_id_created_at_idx" ON "runs"("tenant_id", "created_at");

-- CreateIndex
CREATE INDEX "runs_due_idx" ON "runs"("due");

-- CreateIndex
CREATE INDEX "runs_wake_at_idx" ON "runs"("wake_at");

-- CreateIndex
CREATE INDEX "runs_rollout_id_idx" ON "runs"("rollout_id");

-- CreateIndex
CREATE UNIQUE INDEX "runs_tenant_id_idempotency_key_key" ON "runs"("tenant_id", "idempotency_key");

-- AddForeignKey
ALTER TABLE "tenant_checks" ADD CONSTRAINT "tenant_checks_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "pins" ADD CONSTRAINT "pins_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "pins" ADD CONSTRAINT "pins_revision_id_fkey" FOREIGN KEY ("revision_id") REFERENCES "revisions"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "rollouts" ADD CONSTRAINT "rollouts_fleet_plan_id_fkey" FOREIGN KEY ("fleet_plan_id") REFERENCES "fleet_plans"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "plans" ADD CONSTRAINT "plans_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "runs" ADD CONSTRAINT "runs_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "run_entries" ADD CONSTRAINT "run_entries_run_id_fkey" FOREIGN KEY ("run_id") REFERENCES "runs"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "turns" ADD CONSTRAINT "turns_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;
