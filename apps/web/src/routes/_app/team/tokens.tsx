import { createFileRoute } from "@tanstack/react-router";
import { TokensPage } from "../../../features/team/tokens-page.tsx";

export const Route = createFileRoute("/_app/team/tokens")({
  component: TokensPage,
});
