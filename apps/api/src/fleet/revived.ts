import type { Change } from "@headgate/shared";
import type { Db } from "../platform/index.ts";

/** An old JWT has let revoked credentials in again. A revocation waits for no plan, so this has them sent once more. */
export async function resendRevived(db: Db, tenantId: string, drifted: Change[]): Promise<void> {
  if (!drifted.some(({ fields }) => fields.some(({ path }) => path === "missingRevocations"))) return;
  await db.credential.updateMany({ where: { tenantId, revokedAt: { not: null } }, data: { unsent: true } });
}
