import { createFileRoute } from "@tanstack/react-router";
import { SnapshotsPage } from "../../../../features/snapshots/snapshots-page.tsx";

export const Route = createFileRoute("/_app/tenants/$slug/snapshots")({
  component: SnapshotsPage,
});
