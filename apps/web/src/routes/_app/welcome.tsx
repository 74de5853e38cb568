import { createFileRoute } from "@tanstack/react-router";
import { WelcomePage } from "../../features/onboarding/welcome-page.tsx";
import { textParams } from "../../lib/search.ts";

export const Route = createFileRoute("/_app/welcome")({
  validateSearch: textParams("tenant", "step"),
  component: WelcomePage,
});
