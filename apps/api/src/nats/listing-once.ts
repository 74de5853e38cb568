import { type Answer, placeKey, type Question } from "@headgate/shared";
import type { Answering } from "./observer.ts";

/** For computations that run side by side: each listing is asked for once, and serves them all. */
export function listingOnce(servers: Answering): Answering {
  const listings = new Map<string, () => Promise<Answer>>();

  function answer(questions: Question[]): Promise<Answer[]> {
    const fresh: Question[] = [];
    const readers = questions.map((question) => {
      const { ask, place } = question;
      const key = `${placeKey(place)}\n${ask === "consumers" ? question.stream : ""}`;
      const isListing = ask === "streams" || ask === "consumers";
      const known = isListing && listings.get(key);
      if (known) return known;
      const index = fresh.push(question) - 1;
      const read = async () => (await answers)[index] as Answer;
      if (isListing) listings.set(key, read);
      return read;
    });
    const answers = fresh.length > 0 ? servers.answer(fresh) : [];
    return Promise.all(readers.map((read) => read()));
  }
  return { answer, observe: (computation, given = answer) => servers.observe(computation, given) };
}
