-- CreateTable
CREATE TABLE "empty_plans" (
    "tenant_id" UUID NOT NULL,
    "key" TEXT NOT NULL,
    "body" TEXT NOT NULL,

    CONSTRAINT "empty_plans_pkey" PRIMARY KEY ("tenant_id")
);

-- AddForeignKey
ALTER TABLE "empty_plans" ADD CONSTRAINT "empty_plans_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;
