import { domainToASCII, domainToUnicode } from "node:url";
import type { rows, Tx } from "../platform/index.ts";

/** The ways to write one address: a browser sends a domain as punycode, and some keyboards send a letter and its accent apart. */
export function spellingsOf(email: string): string[] {
  const composed = email.toLowerCase().normalize("NFC");
  const at = composed.lastIndexOf("@") + 1;
  const [local, domain] = [composed.slice(0, at), composed.slice(at)];
  const forms = [domainToUnicode(domain) || domain, domainToASCII(domain) || domain, domain].map(
    (each) => local + each,
  );
  return [...new Set([...forms, ...forms.map((form) => form.normalize("NFD"))])];
}

/** Prefers the very spelling, since two users may differ in nothing else. */
export async function findByEmail(tx: Tx, email: string): Promise<rows.User | null> {
  const users = await tx.user.findMany({ where: { email: { in: spellingsOf(email) } } });
  return users.find((user) => user.email === email) ?? users[0] ?? null;
}
