import { createFileRoute } from "@tanstack/react-router";
import { TeamLayout } from "../../../features/team/team-layout.tsx";

export const Route = createFileRoute("/_app/team")({
  component: TeamLayout,
});
