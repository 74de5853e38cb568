import type { Kind } from "@headgate/shared/kinds";
import {
  Archive,
  Building2,
  Database,
  GitMerge,
  Inbox,
  KeyRound,
  type LucideIcon,
  Rss,
  Share2,
  UserRound,
  Waves,
} from "lucide-react";

export const KIND_LOOKS: Record<Kind, { label: string; icon: LucideIcon }> = {
  stream: { label: "Stream", icon: Waves },
  consumer: { label: "Consumer", icon: Inbox },
  kv: { label: "Key-value bucket", icon: Database },
  "object-store": { label: "Object store", icon: Archive },
  account: { label: "Account", icon: Building2 },
  user: { label: "User", icon: UserRound },
  share: { label: "Share", icon: Share2 },
  feed: { label: "Feed", icon: Rss },
  "kv-entry": { label: "Key-value entry", icon: KeyRound },
  source: { label: "Source", icon: GitMerge },
};

export function nameOf(address: string): string {
  return address.slice(address.indexOf("/") + 1);
}

/** `stream/ORDERS`, with the name standing out. */
export function Address({ address }: { address: string }) {
  const name = nameOf(address);
  return (
    <code className="address">
      <span className="muted">{address.slice(0, -name.length)}</span>
      <b>{name}</b>
    </code>
  );
}
