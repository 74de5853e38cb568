import { createFileRoute } from "@tanstack/react-router";
import { WebhookPage } from "../../../features/webhooks/webhook-page.tsx";
import { textParams } from "../../../lib/search.ts";

export const Route = createFileRoute("/_app/webhooks/$name")({
  validateSearch: textParams("show"),
  component: WebhookPage,
});
