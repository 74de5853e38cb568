import { createFileRoute } from "@tanstack/react-router";
import { PolicyPage } from "../../../features/policies/policy-page.tsx";

export const Route = createFileRoute("/_app/policies/$name")({
  component: PolicyPage,
});
