import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";
import { type HeadgateOptions, http, ok, startHeadgate } from "./headgate.ts";
import { freePort } from "./postgres.ts";

/** A Headgate with a real OpenID provider, on another site than its own. Any password opens a login in `accounts`. */
export async function startWithProvider(roles: string, options: HeadgateOptions = {}) {
  const accounts = new Map<string, object>();
  /** Where providers differ. UserInfo has every claim. */
  const habits = { inIdToken: [] as string[], refreshes: false };
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const issuer = `http://localhost:${server.address().port}`;
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const provider = new Provider(issuer, {
    clients: [
      {
        grant_types: ["authorization_code", "refresh_token"],
        client_id: "headgate",
        client_secret: "the client's secret",
        redirect_uris: [`${url}/api/v1/sso/callback`],
      },
    ],
    claims: { email: ["email", "email_verified"], profile: ["name"], groups: ["groups"] },
    cookies: { keys: ["a key for the provider's cookies"] },
    conformIdTokenClaims: false,
    issueRefreshToken: () => habits.refreshes,
    expiresWithSession: () => false,
    rotateRefreshToken: true,
    ttl: { RefreshToken: 600, Interaction: 600, Session: 600, Grant: 600, AccessToken: 600, IdToken: 600 },
    findAccount(_context, sub) {
      const given = (use: string) =>
        Object.entries(accounts.get(sub) ?? {}).filter(
          ([claim]) => use !== "id_token" || habits.inIdToken.includes(claim),
        );
      return accounts.has(sub)
        ? { accountId: sub, claims: (use) => ({ sub, ...Object.fromEntries(given(use)) }) }
        : undefined;
    },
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
      ...options.env,
    },
  });
  return {
    headgate,
    accounts,
    provider: habits,
    ...browser(headgate, accounts),
    close: () => headgate.kill().then(() => server.close()),
  };
}

function browser(headgate, accounts) {
  /** Follows redirects with cookies and fills the provider's forms in, until it reaches an address that `stop` matches. */
  async function browse(start, login, stop, jar = new Map()) {
    let address = new URL(start, headgate.url);
    let form: URLSearchParams | undefined;
    const cookie = () => [...jar].map((pair) => pair.join("=")).join("; ");
    for (let step = 0; !stop(address); step++) {
      if (step > 20 || !["127.0.0.1", "localhost"].includes(address.hostname))
        throw new Error(`The browser went astray, to ${address}`);
      const answer = await fetch(address, {
        method: form ? "POST" : "GET",
        body: form,
        redirect: "manual",
        headers: { cookie: cookie() },
      });
      for (const set of answer.headers.getSetCookie()) jar.set(...set.match(/^([^=]+)=([^;]*)/).slice(1));
      const prompt = /name="prompt" value="(\w+)"/.exec(await answer.text())?.[1];
      form = prompt && new URLSearchParams({ prompt, login, password: "any" });
      if (!prompt) address = new URL(answer.headers.get("location"), address);
    }
    return {
      address,
      jar,
      page: address.pathname + address.search,
      api: http(headgate.url, undefined, { cookie: cookie() }),
    };
  }

  const atConsole = ({ origin, pathname }) => origin === headgate.url && !pathname.startsWith("/api/");

  async function signOn(login, claims, next = "/") {
    accounts.set(login, { email: `${login}@example.com`, ...claims });
    const { sso } = await ok(http(headgate.url).get("/session/methods"));
    return browse(`${sso.url}?${new URLSearchParams({ next })}`, login, atConsole);
  }

  return { browse, atConsole, signOn };
}
