import { createFileRoute } from "@tanstack/react-router";
import { PoliciesPage } from "../../../features/policies/policies-page.tsx";

export const Route = createFileRoute("/_app/policies/")({
  component: PoliciesPage,
});
