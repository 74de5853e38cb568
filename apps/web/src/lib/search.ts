import { useNavigate, useSearch } from "@tanstack/react-router";

/** A route's `validateSearch`, for parameters that are all optional text. */
export function textParams<Key extends string>(...keys: Key[]) {
  return (search: Record<string, unknown>) =>
    Object.fromEntries(keys.filter((key) => search[key]).map((key) => [key, String(search[key])])) as Partial<
      Record<Key, string>
    >;
}

/** A test for whether every word of `query` is in one of some texts, in any case. */
export function matcher(query = ""): (...texts: string[]) => boolean {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return (...texts) => words.every((word) => texts.some((text) => text.toLowerCase().includes(word)));
}

/** Changes some of the page's search parameters, without a new history entry or a jump to the top. */
export function useSetSearch() {
  const navigate = useNavigate();
  return (change: Record<string, string | undefined>) =>
    void navigate({ to: ".", search: (search) => ({ ...search, ...change }), replace: true, resetScroll: false });
}

/** One of the page's search parameters, and the way to change it. */
export function useSearchParam(name: "q" | "show" | "state" | "kind" | "view") {
  const setSearch = useSetSearch();
  return [useSearch({ strict: false })[name], (value: string | undefined) => setSearch({ [name]: value })] as const;
}
