import { createFileRoute } from "@tanstack/react-router";
import { LeftBehindPage } from "../../features/snapshots/left-behind-page.tsx";

export const Route = createFileRoute("/_app/deleted-tenants")({ component: LeftBehindPage });
