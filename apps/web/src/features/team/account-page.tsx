import type { Identity } from "@headgate/shared/contract";
import { Button, PasswordInput } from "@mantine/core";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { Facts } from "../../components/facts.tsx";
import { Form, REQUIRED } from "../../components/form.tsx";
import { fieldError } from "../../components/form-dialog.tsx";
import { Page, PageHeader, Panel, Section } from "../../components/page.tsx";
import { Callout, Loaded, ProblemAlert } from "../../components/states.tsx";
import { describeScope } from "../../components/tenant-scope.tsx";
import { api, problemOf, unwrap } from "../../lib/api.ts";
import { signInMethodsQuery, useSession } from "../../lib/session.ts";
import { ROLES } from "./grant.tsx";
import { NewPassword } from "./new-password.tsx";
import { SessionTable, useSessions } from "./sessions.tsx";

const KINDS: Record<Identity["kind"], string> = {
  user: "User",
  token: "API token",
  "admin-token": "Admin token",
};

export function AccountPage() {
  const session = useSession();
  const sessions = useSessions(session?.userId);
  if (!session) return null;
  const { name, kind, role, tenants, manifests } = session;
  // An admin's token gets everyone's sessions.
  const isOwn = (each: { name: string; userId: string | null; current: boolean }) =>
    kind === "user" || each.current || (each.userId === null && each.name === name);
  return (
    <Page narrow>
      <PageHeader title="Your account" />
      <Facts
        facts={{
          [KINDS[kind]]: name,
          Role: ROLES[role].label,
          Tenants: describeScope(tenants),
          Manifests: manifests?.join(", "),
          "Headgate release": session.version,
        }}
      />
      {kind === "user" && <ChangePassword email={name} />}
      <Section title="Sessions" description="Where you are signed in. End any that you do not know.">
        <Loaded query={sessions}>{(all) => <SessionTable sessions={all.filter(isOwn)} />}</Loaded>
      </Section>
    </Page>
  );
}

function ChangePassword({ email }: { email: string }) {
  const client = useQueryClient();
  const sso = useQuery(signInMethodsQuery).data?.sso;
  const change = useMutation({
    async mutationFn(form: HTMLFormElement) {
      const typed = (name: string) => String(new FormData(form).get(name));
      const body = { currentPassword: typed("current"), password: typed("password") };
      await unwrap(api.POST("/session/password", { body }));
      form.reset();
      await client.invalidateQueries({ queryKey: ["team", "sessions"] });
    },
  });
  const wrong = problemOf(change.error).code === "wrong-password" && problemOf(change.error).detail;
  const elsewhere = sso ? ` If you sign in with ${sso.name}, change it there instead.` : "";
  return (
    <Section title="Password" description={`Changing it ends your other sessions.${elsewhere}`}>
      <Panel padded>
        <Form maw={380} onSubmit={change.mutate}>
          {/* For password managers. */}
          <input hidden readOnly autoComplete="username" value={email} />
          <PasswordInput
            {...REQUIRED}
            name="current"
            label="Current password"
            autoComplete="current-password"
            error={wrong}
          />
          <NewPassword label="New password" error={change.error} />
          {!wrong && !fieldError(change.error, "password") && <ProblemAlert error={change.error} />}
          {change.isSuccess && (
            <Callout tone="success" role="status">
              Your password is changed.
            </Callout>
          )}
          <Button type="submit" loading={change.isPending} mr="auto">
            Change password
          </Button>
        </Form>
      </Panel>
    </Section>
  );
}
