import { createFileRoute } from "@tanstack/react-router";
import { MovePage } from "../../../../features/tenants/move-page.tsx";

export const Route = createFileRoute("/_app/tenants/$slug/move")({ component: MovePage });
