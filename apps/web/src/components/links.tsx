import { Anchor, type AnchorProps, Button, type ButtonProps } from "@mantine/core";
import { createLink, Link } from "@tanstack/react-router";
import type { ComponentProps, ReactNode } from "react";

type Native = Omit<ComponentProps<"a">, "style" | "color">;

export const TextLink = createLink((props: AnchorProps & Native) => <Anchor {...props} />);

export const ButtonLink = createLink((props: ButtonProps & Native) => <Button component="a" {...props} />);

/** The route of a resource's page, to spread into a link or `navigate`. */
export function resourceRoute(slug: string, address: string) {
  const slash = address.indexOf("/");
  const params = { slug, kind: address.slice(0, slash), name: address.slice(slash + 1) };
  return { to: "/tenants/$slug/resources/$kind/$name", params } as const;
}

/** The route of `settings`, `tenant`, `manifest/NAME` or `blueprint/NAME`. */
export function documentRoute(slug: string, document: string) {
  const [kind, name = ""] = document.split("/");
  if (kind === "manifest") return { to: "/tenants/$slug/manifests/$name", params: { slug, name } } as const;
  if (kind === "blueprint") return { to: "/blueprints/$name", params: { name } } as const;
  if (kind === "settings") return { to: "/settings" } as const;
  return { to: "/tenants/$slug/settings", params: { slug } } as const;
}

export function DocumentLink({ slug, document, children }: { slug: string; document: string; children?: ReactNode }) {
  return (
    <Link {...documentRoute(slug, document)} className="quiet">
      {children ?? document}
    </Link>
  );
}
