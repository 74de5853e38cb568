-- AlterTable
ALTER TABLE "connections" ADD COLUMN     "operator" TEXT;

-- CreateTable
CREATE TABLE "operators" (
    "name" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "secrets" TEXT NOT NULL,
    "etag" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updated_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "operators_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "accounts" (
    "key" TEXT NOT NULL,
    "claims" TEXT,
    "holder" TEXT,
    "held_until" TIMESTAMPTZ(3),

    CONSTRAINT "accounts_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "credentials" (
    "id" UUID NOT NULL,
    "tenant_id" UUID NOT NULL,
    "profile" TEXT NOT NULL,
    "account" TEXT NOT NULL,
    "user" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "public_key" TEXT NOT NULL,
    "issued_by" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "expires_at" TIMESTAMPTZ(3),
    "revoked_at" TIMESTAMPTZ(3),
    "unsent" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "credentials_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "share_takers" (
    "owner" TEXT NOT NULL,
    "stream" TEXT NOT NULL,
    "taker" TEXT NOT NULL,
    "tenant" TEXT NOT NULL,

    CONSTRAINT "share_takers_pkey" PRIMARY KEY ("owner","stream","taker")
);

-- CreateIndex
CREATE INDEX "credentials_tenant_id_created_at_idx" ON "credentials"("tenant_id", "created_at");

-- CreateIndex
CREATE INDEX "credentials_unsent_idx" ON "credentials"("unsent");

-- CreateIndex
CREATE UNIQUE INDEX "credentials_account_public_key_key" ON "credentials"("account", "public_key");

-- CreateIndex
CREATE INDEX "connections_operator_idx" ON "connections"("operator");

-- AddForeignKey
ALTER TABLE "credentials" ADD CONSTRAINT "credentials_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "connections" ADD CONSTRAINT "connections_operator_fkey" FOREIGN KEY ("operator") REFERENCES "operators"("name") ON DELETE RESTRICT ON UPDATE CASCADE;
