-- CreateTable
CREATE TABLE "webhooks" (
    "name" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "secret" TEXT NOT NULL,
    "etag" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updated_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "webhooks_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "webhook_outbox" (
    "audit_id" BIGINT NOT NULL,

    CONSTRAINT "webhook_outbox_pkey" PRIMARY KEY ("audit_id")
);

-- CreateTable
CREATE TABLE "webhook_deliveries" (
    "id" UUID NOT NULL,
    "webhook_name" TEXT NOT NULL,
    "event" TEXT NOT NULL,
    "tenant" TEXT,
    "payload" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "response_status" INTEGER,
    "error" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "last_attempt_at" TIMESTAMPTZ(3),
    "next_attempt_at" TIMESTAMPTZ(3),

    CONSTRAINT "webhook_deliveries_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "webhook_deliveries_webhook_name_created_at_idx" ON "webhook_deliveries"("webhook_name", "created_at");

-- AddForeignKey
ALTER TABLE "webhook_deliveries" ADD CONSTRAINT "webhook_deliveries_webhook_name_fkey" FOREIGN KEY ("webhook_name") REFERENCES "webhooks"("name") ON DELETE CASCADE ON UPDATE CASCADE;

-- Entries commit out of the order of their ids, so a cursor over the audit log would skip some.
CREATE FUNCTION fill_webhook_outbox() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO webhook_outbox SELECT id FROM added WHERE EXISTS (SELECT FROM webhooks);
    RETURN NULL;
END $$;

CREATE TRIGGER to_webhooks AFTER INSERT ON "audit_entries" REFERENCING NEW TABLE AS added
    FOR EACH STATEMENT EXECUTE FUNCTION fill_webhook_outbox();
