-- CreateTable
CREATE TABLE "policies" (
    "name" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "yaml" TEXT,
    "etag" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updated_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "policies_pkey" PRIMARY KEY ("name")
);
