import {
  BadValue,
  type Credential,
  type CredentialRequest,
  formatDuration,
  nearest,
  parseDuration,
  quote,
  SECOND,
} from "@headgate/shared";
import { type Actor, audit } from "../../access/index.ts";
import { invalidAt, Problem } from "../../http/index.ts";
import { isUsersKey } from "../../nats/nkey.ts";
import { newCreds, signUser } from "../../nats/operator/jwt.ts";
import { checkInForce } from "../../nats/operator/validity.ts";
import type { rows } from "../../platform/index.ts";
import type { Services, TenantState } from "../../state/index.ts";

export type CredentialRow = rows.Credential;

export function toAnswer(row: CredentialRow, connections: number | null): Credential {
  const { id, user, name, publicKey, issuedBy, createdAt, expiresAt, revokedAt } = row;
  return {
    id,
    user,
    name,
    publicKey,
    status: revokedAt ? "revoked" : expiresAt && expiresAt <= new Date() ? "expired" : "active",
    issuedBy,
    createdAt: createdAt.toISOString(),
    expiresAt: expiresAt?.toISOString() ?? null,
    revokedAt: revokedAt?.toISOString() ?? null,
    connections,
  };
}

function expiryOf(expiresIn: string | undefined): Date | null {
  if (expiresIn === undefined) return null;
  try {
    const life = parseDuration(expiresIn);
    if (life < SECOND) throw new BadValue(`${formatDuration(life)} is too short. The least is 1s.`);
    return new Date(Date.now() + Number(life) / 1e6);
  } catch (error) {
    throw error instanceof BadValue ? invalidAt("/expiresIn", error.message) : error;
  }
}

/** Never quotes the text, which may be a seed. */
function checkedKey(text: string | undefined): string | undefined {
  const key = text?.trim();
  if (key === undefined || isUsersKey(key)) return key;
  const what = /^S[A-Z2-7]{57}$/.test(key)
    ? "This is a seed, which you should keep to yourself."
    : "This is no user's key.";
  throw invalidAt("/publicKey", `${what} Give the public key: 56 capital letters and digits that start with U.`);
}

function placeOfUser({ records, slug }: TenantState, user: string) {
  const record = records.get(`user/${user}`);
  if (record) return record.definition.place;
  const users = [...records.keys()].flatMap((address) =>
    address.startsWith("user/") ? address.slice("user/".length) : [],
  );
  const similar = nearest(user, users);
  const hint = similar ? `Did you mean "${similar}"?` : "Define a resource of the kind user, and apply it first.";
  throw invalidAt("/user", `${slug} has no user ${quote(user)}. ${hint}`);
}

/** Throws `NatsFailure`. The account is held, so that deleting the user cannot miss this credential. */
export function issueCredential(services: Services, actor: Actor, state: TenantState, request: CredentialRequest) {
  const { user, name = user } = request;
  const [place, expiresAt, given] = [
    placeOfUser(state, user),
    expiryOf(request.expiresIn),
    checkedKey(request.publicKey),
  ];
  const line = services.serversOf(state).accountAt(place);
  return line.holding(async ({ claims }) => {
    if (!claims || !line.admits(claims) || !line.scopeOf(claims, user))
      throw new Problem(
        409,
        "conflict",
        `user/${user} is not on the servers, so its credentials would not work. Apply a plan first.`,
      );
    checkInForce(claims);
    const issue = { account: line.key, signer: line.keyOf(user), name, expiresAt };
    const { publicKey, ...secret } = given
      ? { publicKey: given, jwt: await signUser(given, issue) }
      : await newCreds(issue);
    const row = await services.platform.db.$transaction(async (tx) => {
      // A revocation names the key, so two credentials with one key could not be revoked apart.
      if (
        (await tx.credential.count({ where: { account: line.key, publicKey } })) > 0 ||
        claims.nats.revocations?.[publicKey]
      )
        throw new Problem(409, "conflict", "This key has had a credential before. Make a new key pair.");
      const data = { tenantId: state.id, profile: place.profile, account: line.key, user, name, publicKey, expiresAt };
      const made = await tx.credential.create({ data: { ...data, issuedBy: actor.name } });
      const event = { actor, action: "credential.issue", tenant: state.slug, target: `credential/${made.id}` };
      await audit(tx, { ...event, detail: `${name}, for user/${user}`, after: toAnswer(made, 0) });
      return made;
    });
    return { ...toAnswer(row, 0), ...secret };
  });
}
