import { queryOptions } from "@tanstack/react-query";
import { api, unwrap } from "../../lib/api.ts";

export function operatorAccountsQuery(name: string) {
  return queryOptions({
    queryKey: ["operators", name, "accounts"],
    staleTime: 0,
    queryFn: async () => (await unwrap(api.GET("/operators/{name}/accounts", { params: { path: { name } } }))).items,
  });
}
