import type { Kind } from "@headgate/shared/kinds";
import { useParams } from "@tanstack/react-router";

/** The resource that the page is about, as the API's path parameters. The API refuses an unknown kind. */
export function useResourcePath() {
  const { slug, kind, name } = useParams({ from: "/_app/tenants/$slug/resources/$kind/$name" });
  return { slug, kind: kind as Kind, name };
}
