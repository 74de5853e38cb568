// What 0.1.0 stored of tokens and users, through the migration that gives them makers and an end.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { expect, onTestFinished, test } from "vitest";
import { ROOT } from "../../scripts/bundle.ts";
import { copyBlankDatabase, temporaryFolder } from "../support/headgate.ts";

test("tokens learn who made them, single sign-on users get a week, and dead invitations stay dead", async () => {
  const folder = temporaryFolder();
  await copyBlankDatabase(folder);
  const db = await PGlite.create(join(folder, "database"));
  onTestFinished(() => db.close());
  const names = readdirSync(join(ROOT, "prisma/migrations")).sort();
  const migrate = (name) => db.exec(readFileSync(join(ROOT, "prisma/migrations", name, "migration.sql"), "utf8"));
  const at = names.findIndex((name) => name.endsWith("_access"));
  for (const name of names.slice(0, at)) await migrate(name);

  // Each made the next, and the second has been revoked.
  const ids = Array.from({ length: 4 }, () => crypto.randomUUID());
  for (const [index, id] of ids.entries()) {
    await db.query(`INSERT INTO audit_entries (actor, action, token_id, after) VALUES ('a', 'token.create', $1, $2)`, [
      ids[index - 1] ?? null,
      JSON.stringify({ id, name: "ci" }),
    ]);
    if (index === 1) continue;
    await db.query(
      `INSERT INTO tokens (id, name, hash, role, all_tenants, all_manifests, person, created_by)
       VALUES ($1, $2, $2, 'admin', true, true, 'token:1', 'admin')`,
      [id, String(index)],
    );
  }
  await db.exec(`INSERT INTO users (id, email, name, role, all_tenants, disabled, sso_subject, invite_hash) VALUES
    (gen_random_uuid(), 'a', '', 'admin', true, false, 'issuer a', NULL),
    (gen_random_uuid(), 'b', '', 'admin', true, false, NULL, 'b'),
    (gen_random_uuid(), 'c', '', 'admin', true, true, NULL, 'c')`);
  await migrate(names[at]);

  const rows = async (sql) => (await db.query(sql, [], { rowMode: "array" })).rows;
  expect((await rows("SELECT parent_id FROM tokens ORDER BY name")).flat()).toEqual([null, ids[0], ids[2]]);
  expect(await rows("SELECT sso_until > now() + interval '6 days', invite_hash FROM users ORDER BY email")).toEqual([
    [true, null],
    [null, "b"],
    [null, null],
  ]);
});
