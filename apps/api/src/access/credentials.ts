import type { Db, rows } from "../platform/index.ts";
import { type Actor, ADMIN_ACTOR } from "./actor.ts";
import { hashSecret } from "./secrets.ts";

/** A last use is written this often at most, so that reading is not writing. */
const USE_PRECISION_MS = 60_000;

/** Finds who a token or a session's cookie stands for. Nothing is cached, so a revocation holds at once. */
export class Credentials {
  readonly adminTokenHash: string;

  constructor(
    private readonly db: Db,
    adminToken: string,
  ) {
    this.adminTokenHash = hashSecret(adminToken);
  }

  async ofToken(token: string): Promise<Actor | undefined> {
    const hash = hashSecret(token);
    if (hash === this.adminTokenHash) return ADMIN_ACTOR;
    return this.useToken(await this.db.token.findUnique({ where: { hash } }));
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
    const user = await this.db.user.findUnique({ where: { id: userId, disabled: false } });
    return user ? userActor(user) : undefined;
  }

  private async useToken(token: rows.Token | null): Promise<Actor | undefined> {
    if (!token || (token.expiresAt && token.expiresAt <= new Date())) return undefined;
    if (isDue(token.lastUsedAt)) {
      await this.db.token.updateMany({ where: { id: token.id }, data: { lastUsedAt: new Date() } });
    }
    return { name: token.name, person: token.person, tokenId: token.id, ...tokenGrant(token) };
  }
}

export function userActor(user: rows.User): Actor {
  const { id, email, role, allTenants, tenants } = user;
  return { name: email, person: `user:${id}`, userId: id, role, tenants: allTenants ? null : tenants, manifests: null };
}

export function tokenGrant({ role, allTenants, tenants, allManifests, manifests }: rows.Token) {
  return { role, tenants: allTenants ? null : tenants, manifests: allManifests ? null : manifests };
}

function isDue(lastUsedAt: Date | null): boolean {
  return !lastUsedAt || Date.now() - lastUsedAt.getTime() > USE_PRECISION_MS;
}
