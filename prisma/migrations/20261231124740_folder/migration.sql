-- CreateTable
CREATE TABLE "folder_files" (
    "path" TEXT NOT NULL,
    "tenant_id" UUID,
    "text" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "ref" TEXT,
    "applied_at" TIMESTAMPTZ(3),

    CONSTRAINT "folder_files_pkey" PRIMARY KEY ("path")
);

-- CreateTable
CREATE TABLE "folder_plans" (
    "fleet_plan_id" UUID NOT NULL,
    "work" BYTEA NOT NULL,

    CONSTRAINT "folder_plans_pkey" PRIMARY KEY ("fleet_plan_id")
);

-- CreateTable
CREATE TABLE "held_texts" (
    "id" UUID NOT NULL,
    "sealed" TEXT NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "held_texts_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "folder_files_tenant_id_idx" ON "folder_files"("tenant_id");

-- AddForeignKey
ALTER TABLE "folder_files" ADD CONSTRAINT "folder_files_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "folder_plans" ADD CONSTRAINT "folder_plans_fleet_plan_id_fkey" FOREIGN KEY ("fleet_plan_id") REFERENCES "fleet_plans"("id") ON DELETE CASCADE ON UPDATE CASCADE;
