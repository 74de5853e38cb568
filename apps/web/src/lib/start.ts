import { type QueryKey, useMutation, useQueryClient } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { problemOf, unwrap } from "./api.ts";

type Started = { data?: { id: string } };

/** Applies the plan under `queryKey`, and opens its run or rollout. One that has failed already comes inside a 409. */
export function useStart<Body>(work: "run" | "rollout", queryKey: QueryKey, start: (body: Body) => Promise<Started>) {
  const [client, navigate] = [useQueryClient(), useNavigate()];
  function failedWork(error: unknown) {
    const { code, [work]: failed } = problemOf(error);
    if (code === "run-failed" && failed) return failed as { id: string };
    throw error;
  }
  return useMutation({
    mutationFn: (body: Body) => unwrap(start(body)).catch(failedWork),
    onSuccess: ({ id }) => navigate({ to: `/${work}s/$id`, params: { id } }),
    onSettled: () => void client.invalidateQueries({ queryKey }),
  });
}
