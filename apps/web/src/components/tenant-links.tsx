import { formatCount } from "@headgate/shared/values";
import { Anchor, Group } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { useState } from "react";

const AT_FIRST = 30;

/** Tenants by slug. A long list shows its start, and the rest on request. */
export function TenantLinks({ slugs }: { slugs: readonly string[] }) {
  const [all, showAll] = useState(false);
  return (
    <Group gap="2px 14px" mt={4}>
      {(all ? slugs : slugs.slice(0, AT_FIRST)).map((slug) => (
        <Link key={slug} to="/tenants/$slug" params={{ slug }} className="quiet">
          {slug}
        </Link>
      ))}
      {!all && slugs.length > AT_FIRST && (
        <Anchor component="button" type="button" inherit onClick={() => showAll(true)}>
          Show {formatCount(slugs.length - AT_FIRST)} more
        </Anchor>
      )}
    </Group>
  );
}
