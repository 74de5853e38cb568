-- CreateTable
CREATE TABLE "health_memories" (
    "tenant_id" UUID NOT NULL,
    "body" TEXT NOT NULL,

    CONSTRAINT "health_memories_pkey" PRIMARY KEY ("tenant_id")
);

-- CreateTable
CREATE TABLE "health_findings" (
    "tenant_id" UUID NOT NULL,
    "address" TEXT NOT NULL,
    "code" TEXT NOT NULL,
    "severity" TEXT NOT NULL,
    "detail" TEXT NOT NULL,
    "remedy" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "basis" TEXT NOT NULL,
    "since" TIMESTAMPTZ(3) NOT NULL,
    "announced" BOOLEAN NOT NULL,

    CONSTRAINT "health_findings_pkey" PRIMARY KEY ("tenant_id","address","code")
);

-- CreateTable
CREATE TABLE "health_silences" (
    "tenant_id" UUID NOT NULL,
    "address" TEXT NOT NULL,
    "code" TEXT NOT NULL,
    "until" TIMESTAMPTZ(3) NOT NULL,
    "reason" TEXT,
    "author" TEXT NOT NULL,

    CONSTRAINT "health_silences_pkey" PRIMARY KEY ("tenant_id","address","code")
);

-- CreateTable
CREATE TABLE "samples" (
    "tenant_id" UUID NOT NULL,
    "tier" SMALLINT NOT NULL,
    "slot" SMALLINT NOT NULL,
    "part" INTEGER NOT NULL,
    "parts" INTEGER NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "figures" TEXT NOT NULL,

    CONSTRAINT "samples_pkey" PRIMARY KEY ("tenant_id","tier","slot","part")
);

-- CreateTable
CREATE TABLE "usage_days" (
    "tenant_id" UUID NOT NULL,
    "day" DATE NOT NULL,
    "slug" TEXT NOT NULL,
    "byte_ms" DOUBLE PRECISION NOT NULL,
    "ms" DOUBLE PRECISION NOT NULL,
    "peak_bytes" BIGINT NOT NULL,
    "messages" BIGINT NOT NULL,
    "streams" INTEGER NOT NULL,
    "consumers" INTEGER NOT NULL,

    CONSTRAINT "usage_days_pkey" PRIMARY KEY ("tenant_id","day")
);

-- CreateIndex
CREATE INDEX "usage_days_day_idx" ON "usage_days"("day");

-- AddForeignKey
ALTER TABLE "health_memories" ADD CONSTRAINT "health_memories_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "health_findings" ADD CONSTRAINT "health_findings_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "health_silences" ADD CONSTRAINT "health_silences_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "samples" ADD CONSTRAINT "samples_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;
