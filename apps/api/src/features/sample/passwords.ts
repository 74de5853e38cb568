// A data folder of the sample without an operator. Its streams belong to accounts in the server's configuration.
import type { ServerConfig } from "@headgate/nats-server";
import type { Call } from "./fill.ts";

const SLUGS = ["acme", "globex", "initech", "umbrella"];

export const PASSWORD_CONFIG: ServerConfig = {
  jetstream: {},
  accounts: Object.fromEntries(
    [...SLUGS, "umbrella-dedicated"].map((name) => [
      name,
      { jetstream: "enabled", users: [{ user: name, password: name }] },
    ]),
  ),
};

export function saveProfiles(call: Call, server: string) {
  const save = (slug: string) =>
    call("PUT", `/tenants/${slug}/connections/default`, {
      servers: [server],
      auth: { type: "user", user: slug, password: slug },
    });
  return Promise.all(SLUGS.map(save));
}
