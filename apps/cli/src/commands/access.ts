import { domainToUnicode } from "node:url";
import { dataOf } from "@headgate/client";
import { ROLES } from "@headgate/shared/contract";
import { type Command, Option } from "commander";
import { usage } from "../failure.ts";
import { api, baseUrl } from "../http/client.ts";
import { listed } from "../http/lists.ts";
import { done, note, show } from "../output/print.ts";
import { statusText } from "../output/style.ts";
import { facts, showTable } from "../output/table.ts";
import { shortTime } from "../output/text.ts";
import { durationArgument, group, isId, nameArgument, repeatable, subcommand } from "./options.ts";

const roleOption = () => new Option("--role <role>", "what it may do").choices(ROLES);
const tenantsOption = () => repeatable("-t, --tenant <slug>", "limit it to a tenant");
const scopeText = (names: string[] | null) => names?.join(", ") ?? "all";

export function accessCommands(program: Command): void {
  subcommand(program, "whoami", "Show which Headgate this is, and what the token may do").action(async () => {
    show(await dataOf(api().GET("/session")), ({ name, role, tenants, manifests, version }, style) =>
      facts(
        { name, role, tenants: scopeText(tenants), manifests: scopeText(manifests), url: baseUrl(), version },
        style,
      ),
    );
  });
  tokenCommands(program);
  userCommands(program);
  sessionCommands(program);
}

function tokenCommands(program: Command): void {
  const tokens = group(program, "tokens", "Create, list and revoke API tokens", [
    "headgate tokens create deploy --role operator --tenant acme --manifest orders --expires-in 90d",
  ]);

  subcommand(tokens, "list", "List the tokens").action(async () => {
    showTable(await listed((query) => api().GET("/tokens", { params: { query } })), "tokens", {
      id: (token) => token.id,
      name: (token) => token.name,
      role: (token) => token.role,
      tenants: (token) => scopeText(token.tenants),
      manifests: (token) => scopeText(token.manifests),
      expires: (token) => shortTime(token.expiresAt, "never"),
      used: (token) => shortTime(token.lastUsedAt, "never"),
      "made by": (token) => token.createdBy,
    });
  });

  subcommand(tokens, "create", "Create a token, and print it this once")
    .argument("<name>", "what it is for")
    .addOption(roleOption().makeOptionMandatory())
    .addOption(tenantsOption())
    .addOption(repeatable("--manifest <glob>", "limit its changes to these manifests"))
    .option("--expires-in <duration>", "such as 90d; by default never", durationArgument)
    .action(async (name: string, { role, tenant: tenants, manifest: manifests, expiresIn }) => {
      const made = await dataOf(api().POST("/tokens", { body: { name, role, tenants, manifests, expiresIn } }));
      note(`Created the token ${made.id}. It is not shown again.`);
      done(made.token, made);
    });

  subcommand(tokens, "revoke", "Revoke a token and those that it made, and cancel their runs")
    .argument("<id>", "the token's id", nameArgument)
    .option("--keep-made", "leave the tokens that it made")
    .action(async (id: string, { keepMade }) => {
      // The token itself would end up in the server's log.
      if (!isId(id)) throw usage("Give the token's id, not the token or its name. See: headgate tokens list");
      const params = { path: { id }, query: { keepMade: keepMade ? ("true" as const) : undefined } };
      const { revoked = [], kept = [] } = (await api().DELETE("/tokens/{id}", { params })).data ?? {};
      for (const token of revoked) note(`Revoked ${token.name} (${token.id}), which it made.`);
      for (const token of kept) note(`Kept ${token.name} (${token.id}), which it made.`);
      done("Revoked the token.", { deleted: id, revoked, kept });
    });
}

const allUsers = () => listed((query) => api().GET("/users", { params: { query } }));

/** The same for an address in punycode, or with its accents apart. */
const readable = (email: string) =>
  email
    .toLowerCase()
    .normalize("NFC")
    .replace(/[^@]*$/, (domain) => domainToUnicode(domain) || domain);

async function findUser(emailOrId: string) {
  const users = await allUsers();
  const user =
    users.find(({ id, email }) => [id, email].includes(emailOrId.toLowerCase())) ??
    users.find(({ email }) => readable(email) === readable(emailOrId));
  if (!user) throw usage(`There is no user ${emailOrId}. See: headgate users list`);
  return { user, params: { path: { id: user.id } } };
}

function userCommands(program: Command): void {
  const users = group(program, "users", "Invite, change and remove users", [
    "headgate users invite ops@example.com --role operator --tenant acme",
    "headgate users set ops@example.com --disable",
  ]);
  const verb = (name: string, description: string) =>
    subcommand(users, name, description).argument("<email>", "the user's email address");

  subcommand(users, "list", "List the users").action(async () =>
    showTable(await allUsers(), "users", {
      email: (user) => user.email,
      name: (user) => user.name,
      role: (user) => user.role,
      tenants: (user) => scopeText(user.tenants),
      status: (user, style) => statusText(user.status, style) + (user.sso ? " (SSO)" : ""),
      "signed in": (user) => shortTime(user.lastSignInAt, "never"),
      "confirmed until": (user) => shortTime(user.ssoUntil, ""),
    }),
  );

  verb("invite", "Add a user, and print the link that sets their password")
    .addOption(roleOption().makeOptionMandatory())
    .addOption(tenantsOption())
    .option("--name <name>", "the name that people see")
    .action(async (email: string, { role, tenant: tenants, name }) => {
      const user = await dataOf(api().POST("/users", { body: { email, role, tenants, name } }));
      note(`Send this link to ${user.email}. It works once, until ${shortTime(user.invitation.expiresAt)}.`);
      done(user.invitation.url, user);
    });

  verb("reinvite", "Print a new link, also for a forgotten password").action(async (email: string) => {
    const { params } = await findUser(email);
    const invitation = await dataOf(api().POST("/users/{id}/invitation", { params }));
    done(invitation.url, invitation);
  });

  verb("set", "Change a user")
    .addOption(roleOption())
    .addOption(tenantsOption())
    .addOption(new Option("--all-tenants", "lift the limit to some tenants").conflicts("tenant"))
    .option("--name <name>", "the name that people see")
    .addOption(new Option("--disable", "stop them from signing in").conflicts("enable"))
    .option("--enable", "let them sign in again")
    .action(async (email: string, { role, tenant, allTenants, name, disable, enable }) => {
      const { params } = await findUser(email);
      const body = { role, name, tenants: allTenants ? null : tenant, disabled: enable ? false : disable };
      done(`Saved ${email}.`, await dataOf(api().PATCH("/users/{id}", { params, body })));
    });

  verb("delete", "Remove a user").action(async (email: string) => {
    const { user, params } = await findUser(email);
    await api().DELETE("/users/{id}", { params });
    done(`Removed ${user.email}.`, { deleted: user.id });
  });
}

function sessionCommands(program: Command): void {
  const sessions = group(program, "sessions", "List and end sign-ins", [
    "headgate sessions list --user ops@example.com",
  ]);

  subcommand(sessions, "list", "List the sessions")
    .option("--user <email>", "only this user's")
    .action(async ({ user }) => {
      const userId = user === undefined ? undefined : (await findUser(user)).user.id;
      const items = await listed((page) => api().GET("/sessions", { params: { query: { ...page, userId } } }));
      showTable(items, "sessions", {
        id: (session) => session.id,
        name: (session) => session.name,
        address: (session) => session.address,
        used: (session) => shortTime(session.lastUsedAt),
        expires: (session) => shortTime(session.expiresAt),
      });
    });

  subcommand(sessions, "end", "End a session")
    .argument("<id>", "the session", nameArgument)
    .action(async (id: string) => {
      await api().DELETE("/sessions/{id}", { params: { path: { id } } });
      done("Ended the session.", { deleted: id });
    });
}
