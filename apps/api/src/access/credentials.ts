import type { Db, rows } from "../platform/index.ts";
import { type Actor, ADMIN_ACTOR, actingName } from "./actor.ts";
import { isGuessable } from "./admin-token.ts";
import { Refusal } from "./authorize.ts";
import { grantOf, isLapsed, narrowest, tokenGrant } from "./grants.ts";
import { hashSecret } from "./secrets.ts";

/** A last use is written this often at most, so that reading is not writing. */
const USE_PRECISION_MS = 60_000;

/** Finds who a token or a session's cookie stands for. Nothing is cached, so a revocation holds at once. */
export class Credentials {
  readonly adminTokenHash: string;
  /** Every other token is too long to be guessed. */
  readonly adminTokenIsGuessable: boolean;

  constructor(
    private readonly db: Db,
    adminToken: string,
  ) {
    this.adminTokenHash = hashSecret(adminToken);
    this.adminTokenIsGuessable = isGuessable(adminToken);
  }

  ofAdminToken(token: string): Actor | undefined {
    return hashSecret(token) === this.adminTokenHash ? ADMIN_ACTOR : undefined;
  }

  async ofApiToken(token: string): Promise<Actor | undefined> {
    return this.useToken(await this.db.token.findUnique({ where: { hash: hashSecret(token) } }));
  }

  async ofSession(secret: string): Promise<Actor | undefined> {
    const session = await this.db.session.findUnique({ where: { hash: hashSecret(secret) } });
    if (!session || session.expiresAt <= new Date()) return undefined;
    const actor = await this.behind(session);
    if (actor && isDue(session.lastUsedAt)) {
      await this.db.session.updateMany({ where: { id: session.id }, data: { lastUsedAt: new Date() } });
    }
    return actor && { ...actor, sessionId: session.id };
  }

  private async behind({ userId, tokenId, adminTokenHash }: rows.Session): Promise<Actor | undefined> {
    if (tokenId) return this.useToken(await this.db.token.findUnique({ where: { id: tokenId } }));
    if (!userId) return adminTokenHash === this.adminTokenHash ? ADMIN_ACTOR : undefined;
    const user = await this.enabledUser(userId);
    return user && !isLapsed(user) ? userActor(user) : undefined;
  }

  /** A token can never do more than the user behind it can today. */
  private async useToken(token: rows.Token | null): Promise<Actor | undefined> {
    if (!token || (token.expiresAt && token.expiresAt <= new Date())) return undefined;
    const { id, name, person } = token;
    const grant = tokenGrant(token);
    const user = person.startsWith("user:") ? await this.enabledUser(person.slice("user:".length)) : undefined;
    if (user === null) return undefined;
    if (user && isLapsed(user)) {
      const detail = `The single sign-on provider no longer confirms ${user.email}, whose token this is. It works again once they sign in.`;
      throw new Refusal(401, "unauthenticated", detail);
    }
    if (isDue(token.lastUsedAt)) await this.db.token.updateMany({ where: { id }, data: { lastUsedAt: new Date() } });
    return { name: actingName(name), person, tokenId: id, ...grant, ...(user && narrowest(grant, grantOf(user))) };
  }

  private async enabledUser(id: string): Promise<rows.User | null> {
    return this.db.user.findUnique({ where: { id, disabled: false } });
  }
}

export function userActor(user: rows.User): Actor {
  return { name: user.email, person: `user:${user.id}`, userId: user.id, ...grantOf(user), manifests: null };
}

function isDue(lastUsedAt: Date | null): boolean {
  return !lastUsedAt || Date.now() - lastUsedAt.getTime() > USE_PRECISION_MS;
}
