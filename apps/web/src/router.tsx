import { notifyManager, QueryCache, QueryClient } from "@tanstack/react-query";
import { createRouter } from "@tanstack/react-router";
import { Crashed, NotFound } from "./app/fallbacks.tsx";
import { Loading } from "./components/states.tsx";
import { problemOf } from "./lib/api.ts";
import { sessionQuery } from "./lib/session.ts";
import { routeTree } from "./routeTree.gen.ts";

// By default a button learns a task later that its request is under way, and a fast second click sends another.
notifyManager.setScheduler(queueMicrotask);

export const queryClient = new QueryClient({
  // A page that is only read can make way for the sign-in form. One whose save failed keeps its edits.
  queryCache: new QueryCache({ onError: (error) => problemOf(error).status === 401 && signedOut() }),
  defaultOptions: {
    // Headgate is often on this machine or its network, whatever the browser thinks of the internet.
    queries: { retry: false, staleTime: 2000, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
});

export const router = createRouter({
  routeTree,
  context: { queryClient },
  defaultPreload: "intent",
  scrollRestoration: true,
  defaultPendingComponent: () => <Loading />,
  defaultErrorComponent: Crashed,
  defaultNotFoundComponent: NotFound,
  // Plain text both ways: the default would read a search for "007" as JSON.
  parseSearch: (text) => Object.fromEntries(new URLSearchParams(text)),
  stringifySearch: (search) => {
    const given = Object.entries(search).filter(([, value]) => value !== undefined && value !== "");
    return given.length > 0 ? `?${new URLSearchParams(given)}` : "";
  },
});

function signedOut(): void {
  queryClient.setQueryData(sessionQuery.queryKey, null);
  void router.invalidate();
}

declare module "@tanstack/react-router" {
  interface Register {
    router: typeof router;
  }
}
