import { useQuery } from "@tanstack/react-query";
import { useParams } from "@tanstack/react-router";
import { Building2 } from "lucide-react";
import { ButtonLink } from "../../components/links.tsx";
import { EmptyState, Loaded } from "../../components/states.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { Credentials } from "./credentials.tsx";
import { Limits } from "./limits.tsx";

export function TenantAccountPage() {
  const { slug } = useParams({ from: "/_app/tenants/$slug" });
  const accounts = useQuery({
    queryKey: ["tenants", slug, "accounts"],
    queryFn: () => unwrap(api.GET("/tenants/{slug}/accounts", { params: { path: { slug } } })),
    staleTime: 0,
    refetchInterval: 5000,
  });
  const toResources = (
    <ButtonLink variant="default" to="/tenants/$slug" params={{ slug }}>
      View resources
    </ButtonLink>
  );
  return (
    <Loaded query={accounts}>
      {({ items }) =>
        items.length > 0 ? (
          <>
            {items.map((account) => (
              <Limits key={account.address} slug={slug} account={account} />
            ))}
            <Credentials slug={slug} />
          </>
        ) : (
          <EmptyState icon={Building2} title="Headgate manages no account here yet" actions={toResources}>
            With a connection under an operator, define a resource of the kind account and apply it. Its limits and
            credentials then show here.
          </EmptyState>
        )
      }
    </Loaded>
  );
}
