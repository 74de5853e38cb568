import type { Resource } from "@headgate/shared/contract";
import { ButtonLink } from "../../components/links.tsx";
import { Callout } from "../../components/states.tsx";

const ABOUT: Partial<Record<Resource["kind"], string>> = {
  account: "The tenant's NATS account, which holds its users, streams and buckets.",
  user: "The permissions of every credential that is issued for it. A change reaches those that are out.",
  share: "The exports that let other tenants copy this stream. To change them, edit the stream's shareWith.",
  feed: "The imports that bring another tenant's stream in. They last while a mirror or source names that tenant.",
};

/** What a resource is, for the kinds that live in the account's JWT. */
export function AboutKind({ slug, resource: { kind, live } }: { slug: string; resource: Resource }) {
  if (!ABOUT[kind]) return null;
  const link = live && (kind === "account" || kind === "user") && (
    <ButtonLink size="xs" variant="default" to="/tenants/$slug/account" params={{ slug }}>
      {kind === "account" ? "Limits and use" : "Credentials"}
    </ButtonLink>
  );
  return <Callout actions={link}>{ABOUT[kind]}</Callout>;
}
