import { createFileRoute } from "@tanstack/react-router";
import { SignInPage } from "../features/session/sign-in-page.tsx";
import { textParams } from "../lib/search.ts";

export const Route = createFileRoute("/sign-in")({
  validateSearch: textParams("next", "error"),
  component: SignInPage,
});
