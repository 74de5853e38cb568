-- AlterTable
ALTER TABLE "installation" ADD COLUMN     "standby_since" TIMESTAMPTZ(3);

-- AlterTable
ALTER TABLE "snapshots" ADD COLUMN     "former_tenant" TEXT;

-- CreateTable
CREATE TABLE "snapshot_parts" (
    "object" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "snapshot_parts_pkey" PRIMARY KEY ("object","seq")
);
