import { createFileRoute } from "@tanstack/react-router";
import { NotFound } from "../../app/fallbacks.tsx";

export const Route = createFileRoute("/_app/$")({ component: NotFound });
