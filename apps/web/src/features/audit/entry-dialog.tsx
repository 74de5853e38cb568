import type { AuditEntry } from "@headgate/shared/contract";
import type { Json } from "@headgate/shared/values";
import { Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { stringify } from "yaml";
import { Dialog } from "../../components/dialog.tsx";
import { Facts } from "../../components/facts.tsx";
import { LineDiff } from "../../components/line-diff.tsx";
import { Loaded } from "../../components/states.tsx";
import { api, unwrap } from "../../lib/api.ts";

/** The targets that have a page under their id. */
const PAGES = new Map(
  Object.entries({
    plan: "/plans/$id",
    run: "/runs/$id",
    "fleet-plan": "/fleet/plans/$id",
    rollout: "/rollouts/$id",
  } as const),
);

const exactly = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "long" });

function textOf(value: Json): string {
  if (value === null) return "";
  return (typeof value === "string" ? value : stringify(value, { lineWidth: 0 })).trimEnd();
}

export function EntryDialog({ id, onClose }: { id: string; onClose(): void }) {
  const entry = useQuery({
    queryKey: ["audit", id],
    staleTime: Infinity,
    queryFn: () => unwrap(api.GET("/audit/{id}", { params: { path: { id } } })) as Promise<AuditEntry>,
  });
  return (
    <Dialog title={entry.data?.action ?? "Audit entry"} size={820} onClose={onClose}>
      <Loaded query={entry}>
        {({ actor, tokenId, user, at, tenant, target, detail, address, requestId, before, after }) => (
          <>
            {detail && <Text style={{ overflowWrap: "anywhere" }}>{detail}</Text>}
            <Facts
              facts={{
                Who: actor,
                Token: tokenId && <code>{tokenId}</code>,
                "On behalf of": tokenId && user,
                When: exactly.format(new Date(at)),
                Tenant: tenant,
                Target: target && <Target target={target} />,
                "From address": address,
                Request: requestId && <code>{requestId}</code>,
              }}
            />
            {(before !== null || after !== null) && (
              <LineDiff
                title={before === null ? "After" : after === null ? "Before" : "Before and after"}
                before={textOf(before)}
                after={textOf(after)}
              />
            )}
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

function Target({ target }: { target: string }) {
  const [kind = "", id = ""] = target.split("/");
  const to = PAGES.get(kind);
  if (!to) return <code>{target}</code>;
  return (
    <Link to={to} params={{ id }} className="quiet">
      <code>{target}</code>
    </Link>
  );
}
