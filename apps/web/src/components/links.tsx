import { Anchor, type AnchorProps, Button, type ButtonProps } from "@mantine/core";
import { createLink } from "@tanstack/react-router";
import { FileDiff } from "lucide-react";
import type { ComponentProps } from "react";
import type { Crumb } from "./page.tsx";

type Native = Omit<ComponentProps<"a">, "style" | "color">;

export const TextLink = createLink((props: AnchorProps & Native) => <Anchor {...props} />);

export const ButtonLink = createLink((props: ButtonProps & Native) => <Button component="a" {...props} />);

/** The route of a resource's page, to spread into a link or `navigate`. */
export function resourceRoute(slug: string, address: string) {
  const slash = address.indexOf("/");
  const params = { slug, kind: address.slice(0, slash), name: address.slice(slash + 1) };
  return { to: "/tenants/$slug/resources/$kind/$name", params } as const;
}

/** The route that edits `settings`, `tenant`, `manifest/NAME` or `blueprint/NAME`, at a place in it. A blueprint opens in the version that the tenant follows. */
export function documentRoute(
  slug: string,
  document: string,
  { pointer, line }: { pointer?: string; line?: number } = {},
) {
  const [kind, name = ""] = document.split("/");
  const search = { pointer, line: line?.toString() };
  if (kind === "manifest") return { to: "/tenants/$slug/manifests/$name", params: { slug, name }, search } as const;
  if (kind === "blueprint")
    return { to: "/blueprints/$name", params: { name }, search: { ...search, tenant: slug || undefined } } as const;
  if (kind === "settings") return { to: "/settings", search } as const;
  return { to: "/tenants/$slug/settings", params: { slug }, search } as const;
}

/** The way up from a plan or a run. */
export function tenantCrumbs(slug: string, tab: "plans" | "runs"): Crumb[] {
  return [
    { label: "Tenants", to: "/tenants" },
    { label: slug, to: "/tenants/$slug", params: { slug } },
    { label: tab === "plans" ? "Plans" : "Runs", to: `/tenants/$slug/${tab}`, params: { slug } },
  ];
}

/** From a run or a rollout to the plan that it applies. */
export function ViewPlan({ to, id }: { to: "/plans/$id" | "/fleet/plans/$id"; id: string }) {
  return (
    <ButtonLink to={to} params={{ id }} variant="default" leftSection={<FileDiff size={15} />}>
      View the plan
    </ButtonLink>
  );
}
