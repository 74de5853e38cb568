import { useQuery } from "@tanstack/react-query";
import { connectionsQuery, namesOf, settingsQuery, tenantQuery } from "../lib/queries.ts";
import type { Known } from "./yaml/suggest.ts";

/** The names that a document can refer to: a tenant's, or without one those that all tenants have. */
export function useKnown(slug = ""): Known {
  const enabled = slug !== "";
  const settings = useQuery(settingsQuery).data;
  const tenant = useQuery({ ...tenantQuery(slug), enabled }).data;
  const connections = useQuery({ ...connectionsQuery(slug), enabled }).data;
  return {
    variables: Object.keys({ ...settings?.variables, ...tenant?.variables }),
    connections: namesOf(connections),
  };
}
