import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";
import { type HeadgateOptions, startHeadgate } from "./headgate.ts";
import { freePort } from "./postgres.ts";

/** A Headgate with a real OpenID provider, on another site than its own. Any password opens a login in `accounts`. */
export async function startWithProvider(roles: string, options: HeadgateOptions = {}) {
  const accounts = new Map<string, object>();
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const issuer = `http://localhost:${server.address().port}`;
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const provider = new Provider(issuer, {
    clients: [
      { client_id: "headgate", client_secret: "the client's secret", redirect_uris: [`${url}/api/v1/sso/callback`] },
    ],
    claims: { email: ["email", "email_verified"], profile: ["name"], groups: ["groups"] },
    cookies: { keys: ["a key for the provider's cookies"] },
    ttl: { Interaction: 600, Session: 600, Grant: 600, AccessToken: 600, IdToken: 600 },
    findAccount: (_context, sub) => ({ accountId: sub, claims: () => ({ sub, ...accounts.get(sub) }) }),
  });
  // Its pages would have a browser fetch a font from the internet.
  provider.use(async (context, next) => {
    await next();
    if (typeof context.body === "string") context.body = context.body.replace(/@import url\(.*?\);/g, "");
  });
  server.on("request", provider.callback());
  const headgate = await startHeadgate({
    ...options,
    env: {
      HEADGATE_PORT: String(port),
      HEADGATE_PUBLIC_URL: url,
      HEADGATE_OIDC_ISSUER: issuer,
      HEADGATE_OIDC_CLIENT_ID: "headgate",
      HEADGATE_OIDC_CLIENT_SECRET: "the client's secret",
      HEADGATE_OIDC_ROLES: roles,
    },
  });
  return { headgate, accounts, close: () => headgate.kill().then(() => server.close()) };
}
