import * as oidc from "openid-client";
import { API_PREFIX } from "../http/index.ts";
import type { SsoConfig } from "./sso-config.ts";

export const CALLBACK_PATH = "/sso/callback";

/** What ties the provider's answer to the browser that asked. */
export interface Attempt {
  state: string;
  nonce: string;
  verifier: string;
}

export interface Account {
  subject: string;
  email: string | undefined;
  emailVerified: boolean;
  name: string | undefined;
  groups: unknown[];
}

/** The OpenID Connect code flow, with PKCE. */
export class SsoProvider {
  private discovered?: oidc.Configuration;

  constructor(private readonly config: SsoConfig) {}

  private get redirectUri(): string {
    return this.config.publicUrl + API_PREFIX + CALLBACK_PATH;
  }

  async begin(): Promise<{ url: string; attempt: Attempt }> {
    const provider = await this.discover();
    const attempt = { state: oidc.randomState(), nonce: oidc.randomNonce(), verifier: oidc.randomPKCECodeVerifier() };
    const groups = provider.serverMetadata().scopes_supported?.filter((scope) => scope === "groups") ?? [];
    const url = oidc.buildAuthorizationUrl(provider, {
      redirect_uri: this.redirectUri,
      scope: (this.config.scopes ?? ["openid", "email", "profile", ...groups]).join(" "),
      state: attempt.state,
      nonce: attempt.nonce,
      code_challenge: await oidc.calculatePKCECodeChallenge(attempt.verifier),
      code_challenge_method: "S256",
    });
    return { url: url.href, attempt };
  }

  /** `search` is the query with which the provider sent the browser back. */
  async finish(search: string, { state, nonce, verifier }: Attempt): Promise<Account> {
    const provider = await this.discover();
    const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier };
    const tokens = await oidc.authorizationCodeGrant(provider, new URL(this.redirectUri + search), checks);
    const identity = tokens.claims();
    if (!identity) throw new Error("The provider sent no ID token.");
    const { groupsClaim } = this.config;
    // Some providers keep the ID token small, and give the rest on request.
    const lacking = (!identity.email || !identity[groupsClaim]) && provider.serverMetadata().userinfo_endpoint;
    const more = lacking ? await oidc.fetchUserInfo(provider, tokens.access_token, identity.sub) : {};
    const claims: Record<string, unknown> = { ...more, ...identity };
    const text = (value: unknown) => (typeof value === "string" && value) || undefined;
    return {
      subject: `${identity.iss} ${identity.sub}`,
      email: text(claims.email)?.toLowerCase(),
      emailVerified: claims.email_verified === true,
      name: text(claims.name),
      groups: [claims[groupsClaim]].flat(),
    };
  }

  /** On first use, so that Headgate starts while the provider is down. */
  private async discover(): Promise<oidc.Configuration> {
    const { issuer, clientId, clientSecret } = this.config;
    const login = clientSecret ? oidc.ClientSecretBasic(clientSecret) : oidc.None();
    const execute = issuer.protocol === "http:" ? [oidc.allowInsecureRequests] : [];
    this.discovered ??= await oidc.discovery(issuer, clientId, undefined, login, { execute, timeout: 10 });
    return this.discovered;
  }
}
