/** Enough of an id to tell it from its neighbours in a list. Its end, since ids may start with the time. */
export function shortId(id: string): string {
  return id.slice(-7);
}
