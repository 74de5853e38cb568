import type { LinkProps } from "@tanstack/react-router";
import type { LucideIcon } from "lucide-react";
import type { Role } from "./session.ts";

export interface Destination {
  label: string;
  to: NonNullable<LinkProps["to"]>;
  icon: LucideIcon;
  /** Lower comes first. Leave gaps. */
  order: number;
  /** Hidden from anyone below this role: for the tenant in a tenant's tab, else for all tenants. */
  role?: Role;
  /** Other paths, written like `to`, below which this entry is the current one. */
  covers?: string[];
}

/** What a feature adds to the shell, as the `navigation` export of its `navigation.ts`. All of it is in the palette. */
export interface Navigation {
  /** The top bar. */
  pages?: Destination[];
  /** Their `to` holds `$slug`. */
  tenantTabs?: Destination[];
  /** Only in the palette. One whose `to` holds `$slug` is offered inside a tenant. */
  commands?: Destination[];
}
