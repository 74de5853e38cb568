import { formatCount } from "@headgate/shared/values";
import { Anchor, Group } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { useState } from "react";

const AT_FIRST = 30;
const AT_ONCE = 500;

/** Tenants by slug. A long list shows its start, and the rest on request. */
export function TenantLinks({ slugs }: { slugs: readonly string[] }) {
  const [listed, list] = useState(AT_FIRST);
  return (
    <Group gap="2px 14px" mt={4}>
      {slugs.slice(0, listed).map((slug) => (
        <Link key={slug} to="/tenants/$slug" params={{ slug }} className="quiet">
          {slug}
        </Link>
      ))}
      {slugs.length > listed && (
        <Anchor component="button" type="button" inherit onClick={() => list(listed + AT_ONCE)}>
          Show {formatCount(Math.min(slugs.length - listed, AT_ONCE))} more
        </Anchor>
      )}
    </Group>
  );
}
