import { dataOf } from "@headgate/client";
import { formatCount } from "@headgate/shared/values";
import type { Command } from "commander";
import { usage } from "../failure.ts";
import { api } from "../http/client.ts";
import { listed } from "../http/lists.ts";
import { STDIN, writeSecretFile } from "../input/files.ts";
import { confirm } from "../output/confirm.ts";
import { done, note, showText } from "../output/print.ts";
import { showTable } from "../output/table.ts";
import { shortTime } from "../output/text.ts";
import { durationArgument, group, nameArgument, onePath, subcommand, tenantOption, yesOption } from "./options.ts";

const ROUTE = "/tenants/{slug}/credentials";

interface IssueFlags {
  tenant: string;
  name?: string;
  expiresIn?: string;
  publicKey?: string;
  out?: string;
}

const credentialsOf = (slug: string, user?: string) =>
  listed((page) => api().GET(ROUTE, { params: { path: { slug }, query: { ...page, user } } }));

export function credentialCommands(program: Command): void {
  const credentials = group(program, "credentials", "Issue and revoke the logins of a tenant's applications", [
    "headgate credentials issue app --tenant acme --name billing --expires-in 90d --out billing.creds",
    "headgate credentials list --tenant acme",
  ]);
  const verb = (name: string, description: string) =>
    subcommand(credentials, name, description).addOption(tenantOption());

  verb("issue", "Issue a .creds file, which Headgate does not keep")
    .argument("<user>", "one of the tenant's users, which has been applied", nameArgument)
    .option("--name <name>", "what it is for (else the user's name)")
    .option("--expires-in <duration>", "such as 90d (else it does not expire)", durationArgument)
    .option("--public-key <key>", "a user's key whose seed you keep; the result is then only a JWT")
    .option("-o, --out <path>", "a new file, which only you can read (else stdout)", onePath)
    .action(issue);

  verb("list", "List the credentials, newest first, with their open connections")
    .option("--user <name>", "only this user's")
    .action(async ({ tenant, user }) =>
      showTable(await credentialsOf(tenant, user), "credentials", {
        id: (credential) => credential.id,
        user: (credential) => credential.user,
        name: (credential) => credential.name,
        status: ({ status }, style) => (status === "active" ? style.green(status) : style.dim(status)),
        connections: ({ connections }, style) => connections ?? style.yellow("unknown"),
        issued: (credential) => shortTime(credential.createdAt),
        expires: (credential) => shortTime(credential.expiresAt, "never"),
      }),
    );

  verb("revoke", "Revoke a credential for good, and close its connections")
    .argument("<id>", "the credential", nameArgument)
    .addOption(yesOption())
    .action(async (id: string, { tenant: slug, yes }) => {
      if (!yes) await confirmRevoking(slug, id);
      await api().DELETE(`${ROUTE}/{id}`, { params: { path: { slug, id } } });
      done(`Revoked the credential ${id}.`, { revoked: id });
    });
}

async function issue(user: string, { tenant: slug, name, expiresIn, publicKey, out }: IssueFlags): Promise<void> {
  const body = { user: user.replace(/^user\//, ""), name, expiresIn, publicKey };
  const ask = () => dataOf(api().POST(ROUTE, { params: { path: { slug } }, body }));
  type Issued = Awaited<ReturnType<typeof ask>>;
  const textOf = ({ creds, jwt }: Issued) => creds ?? `${jwt}\n`;
  const about = ({ id, expiresAt }: Issued) =>
    `Issued the credential ${id}, which ${expiresAt ? `expires ${shortTime(expiresAt)}` : "does not expire"}.`;
  if (out === undefined || out === STDIN) {
    const issued = await ask();
    showText(issued, textOf(issued));
    return note(`${about(issued)} It is shown only this once.`);
  }
  const issued = await writeSecretFile(out, ask, textOf);
  done(`${about(issued)} Its only copy is ${out}.`, { ...issued, creds: undefined, jwt: undefined, file: out });
}

async function confirmRevoking(slug: string, id: string): Promise<void> {
  const found = (await credentialsOf(slug)).find((credential) => credential.id === id);
  if (!found) throw usage(`${slug} has no credential with that id. See: headgate credentials list --tenant ${slug}`);
  const { name, user, connections, alsoCloses } = found;
  const closes = connections === null ? "an unknown number of connections" : formatCount(connections, "connection");
  const others = alsoCloses ? ` of its own, and ${formatCount(alsoCloses)} more at their subs limit` : "";
  await confirm(`Revoke ${name} of user/${user}? This closes ${closes}${others}, and cannot be undone.`);
}
