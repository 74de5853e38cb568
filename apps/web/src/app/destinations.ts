import type { LinkProps } from "@tanstack/react-router";
import {
  Building2,
  Camera,
  CirclePlay,
  CircleUser,
  ClipboardCheck,
  DatabaseBackup,
  FileCode2,
  FileDiff,
  HeartPulse,
  Import,
  KeyRound,
  Layers,
  type LucideIcon,
  MonitorSmartphone,
  Network,
  Plug,
  Plus,
  ReceiptText,
  Scale,
  ScrollText,
  ServerCog,
  Settings,
  Users,
  Webhook,
  Workflow,
} from "lucide-react";
import type { Role } from "../lib/session.ts";

export interface Destination {
  label: string;
  to: NonNullable<LinkProps["to"]>;
  icon: LucideIcon;
  /** Hidden from anyone below this role: for the tenant in a tenant's tab, else for all tenants. */
  role?: Role;
  /** Other paths, written like `to`, below which this entry is the current one. */
  covers?: string[];
  /** A tab only for a tenant that has a connection under an operator. */
  underOperator?: true;
}

/** The top bar. */
export const pages: Destination[] = [
  { icon: Building2, label: "Tenants", to: "/tenants", covers: ["/plans", "/runs", "/welcome"] },
  { icon: HeartPulse, label: "Health", to: "/health", covers: ["/usage"] },
  { icon: Network, label: "Fleet", to: "/fleet", covers: ["/rollouts", "/backups"] },
  { icon: Layers, label: "Blueprints", to: "/blueprints" },
  { icon: ServerCog, label: "Operators", to: "/operators", role: "admin" },
  { icon: Scale, label: "Policies", to: "/policies", covers: ["/compliance"] },
  { icon: ScrollText, label: "Audit log", to: "/audit" },
  { icon: Users, label: "Team", to: "/team", role: "admin" },
  { icon: Webhook, label: "Webhooks", to: "/webhooks", role: "admin" },
  { icon: Settings, label: "Settings", to: "/settings" },
];

export const tenantTabs: Destination[] = [
  { icon: Layers, label: "Resources", to: "/tenants/$slug" },
  { icon: HeartPulse, label: "Health", to: "/tenants/$slug/health" },
  { icon: Workflow, label: "Graph", to: "/tenants/$slug/graph" },
  { icon: FileCode2, label: "Manifests", to: "/tenants/$slug/manifests", covers: ["/tenants/$slug/import"] },
  { icon: Plug, label: "Connections", to: "/tenants/$slug/connections" },
  { icon: KeyRound, label: "Account", to: "/tenants/$slug/account", underOperator: true },
  { icon: FileDiff, label: "Plans", to: "/tenants/$slug/plans" },
  { icon: CirclePlay, label: "Runs", to: "/tenants/$slug/runs" },
  { icon: Camera, label: "Snapshots", to: "/tenants/$slug/snapshots" },
  { icon: Settings, label: "Settings", to: "/tenants/$slug/settings" },
];

/** What the palette offers beside those. One whose `to` holds `$slug` is offered inside a tenant. */
export const commands: Destination[] = [
  { icon: Plus, label: "Add tenant", to: "/welcome", role: "admin" },
  { icon: Import, label: "Import resources", to: "/tenants/$slug/import", role: "planner" },
  { icon: ReceiptText, label: "Usage", to: "/usage" },
  { icon: ClipboardCheck, label: "Compliance", to: "/compliance" },
  { icon: DatabaseBackup, label: "Backups and recovery", to: "/backups" },
  { icon: Camera, label: "Snapshots of deleted tenants", to: "/deleted-tenants", role: "admin" },
  { icon: KeyRound, label: "API tokens", to: "/team/tokens", role: "admin" },
  { icon: MonitorSmartphone, label: "Everyone's sessions", to: "/team/sessions", role: "admin" },
  { icon: CircleUser, label: "Your account and password", to: "/account" },
];

/** The entry that matches the longest start of `pathname`. */
export function currentOf(entries: Destination[], pathname: string, slug = ""): Destination | undefined {
  const matches = entries.flatMap((entry) =>
    [entry.to, ...(entry.covers ?? [])]
      .map((path) => ({ entry, path: path.replace("$slug", slug) }))
      .filter(({ path }) => `${pathname}/`.startsWith(`${path}/`)),
  );
  return matches.sort((a, b) => b.path.length - a.path.length)[0]?.entry;
}
