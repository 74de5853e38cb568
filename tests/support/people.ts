import { type Answer, http, ok, type Reachable, uniqueSlug } from "./headgate.ts";

export const PASSWORD = "a long and plain password";

/** A client that sends the session cookie which `answer` set. */
export function withCookie(url: string, answer: Answer) {
  const cookie = answer.headers.getSetCookie().find((text) => text.startsWith("headgate_session="));
  if (!cookie) throw new Error(`No session began: ${answer.status} ${answer.text}`);
  return http(url, undefined, { cookie: cookie.split(";")[0] });
}

/** Makes an API token, with a client that sends it. */
export async function newToken({ url, api }: Pick<Reachable, "url" | "api">, scope: object) {
  const made = await ok(api.post("/tokens", { name: uniqueSlug("token"), ...scope }));
  return { ...made, url, api: http(url, made.token) };
}

export function invitationToken(invitation: { url: string }): string {
  return new URL(invitation.url).hash.replace("#token=", "");
}

/** Invites a user who accepts, with a client that is signed in as them. */
export async function newUser({ url, api }: Pick<Reachable, "url" | "api">, grant: object) {
  const user = await ok(api.post("/users", { email: `${uniqueSlug("user")}@example.com`, ...grant }));
  const accepted = await http(url).post("/invitations/accept", {
    token: invitationToken(user.invitation),
    password: PASSWORD,
  });
  return { ...user, url, api: withCookie(url, accepted) };
}
