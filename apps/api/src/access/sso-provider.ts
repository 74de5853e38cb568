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
  /** Undefined if the provider said nothing of them. */
  groups: unknown[] | undefined;
  refreshToken: string | undefined;
}

type Tokens = Pick<oidc.TokenEndpointResponse, "access_token" | "refresh_token"> &
  Pick<oidc.TokenEndpointResponseHelpers, "claims">;
type Claims = Record<string, unknown>;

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
    const offered = provider.serverMetadata().scopes_supported ?? [];
    const optional = ["groups", "offline_access"].filter((scope) => offered.includes(scope));
    const url = oidc.buildAuthorizationUrl(provider, {
      redirect_uri: this.redirectUri,
      scope: (this.config.scopes ?? ["openid", "email", "profile", ...optional]).join(" "),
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
    const claims = await this.claimsOf(tokens, identity.sub, [
      "email",
      "email_verified",
      "name",
      this.config.groupsClaim,
    ]);
    const text = (value: unknown) => (typeof value === "string" && value) || undefined;
    return {
      subject: `${identity.iss} ${identity.sub}`,
      email: text(claims.email)?.toLowerCase().normalize("NFC"),
      // Some providers send it as a text.
      emailVerified: String(claims.email_verified) === "true",
      name: text(claims.name),
      groups: this.groupsIn(claims),
      refreshToken: tokens.refresh_token,
    };
  }

  /** Undefined if the provider no longer stands for the account. Throws if it gives no answer. */
  async renew(refreshToken: string): Promise<Tokens | undefined> {
    try {
      return await oidc.refreshTokenGrant(await this.discover(), refreshToken);
    } catch (error) {
      if (error instanceof oidc.ResponseBodyError && error.error === "invalid_grant") return undefined;
      throw error;
    }
  }

  async groupsOf(tokens: Tokens, subject: string): Promise<Account["groups"]> {
    const sub = subject.slice(subject.indexOf(" ") + 1);
    return this.groupsIn(await this.claimsOf(tokens, sub, [this.config.groupsClaim]));
  }

  private groupsIn(claims: Claims): Account["groups"] {
    const groups = claims[this.config.groupsClaim];
    return groups === undefined ? undefined : [groups].flat();
  }

  /** Some providers keep the ID token small, and give the rest on request. */
  private async claimsOf(tokens: Tokens, sub: string, wanted: string[]): Promise<Claims> {
    const provider = await this.discover();
    const identity: Claims = Object.fromEntries(
      Object.entries(tokens.claims() ?? {}).filter(([, value]) => value !== null && value !== ""),
    );
    const lacking = wanted.filter((claim) => identity[claim] === undefined);
    if (lacking.length === 0 || !provider.serverMetadata().userinfo_endpoint) return identity;
    const more: Claims = await oidc.fetchUserInfo(provider, tokens.access_token, sub).catch((error) => {
      // A sign-in needs the address and the groups, and works without the other claims.
      if (lacking.includes("email") || lacking.includes(this.config.groupsClaim)) throw error;
      return {};
    });
    // UserInfo's email_verified holds only for the address that UserInfo gives.
    const sameAddress = !identity.email || String(more.email).toLowerCase() === String(identity.email).toLowerCase();
    return { ...more, ...(!sameAddress && { email_verified: false }), ...identity };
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
