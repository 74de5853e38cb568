import { Button, Divider, PasswordInput, Text, TextInput } from "@mantine/core";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useLocation, useNavigate, useSearch } from "@tanstack/react-router";
import { lazy, Suspense, useEffect, useState } from "react";
import { Doorway } from "../../components/doorway.tsx";
import { Form, REQUIRED } from "../../components/form.tsx";
import { Panel } from "../../components/page.tsx";
import { Callout, ProblemAlert } from "../../components/states.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { sessionQuery, signInMethodsQuery } from "../../lib/session.ts";
import { hasUnsaved } from "../../lib/unsaved.ts";

// Its texts come with the contract, and so with zod.
const SsoFailure = lazy(() => import("./sso-failure.tsx"));

/** `next` comes from the address bar, so it is followed only to a page of the console. */
function destination(next = ""): string {
  return /^\/[a-z]/.test(next) ? next : "/tenants";
}

function tokenIn(text: string): string | null {
  return new URLSearchParams(text.slice(text.indexOf("#") + 1)).get("token");
}

export function SignInPage() {
  const client = useQueryClient();
  const navigate = useNavigate();
  const { next, error: ssoFailure } = useSearch({ from: "/sign-in" });
  const linked = tokenIn(useLocation({ select: ({ hash }) => hash }));
  const methods = useQuery(signInMethodsQuery).data;
  const [prefersToken, setPrefersToken] = useState(false);
  const withPassword = methods?.password && !prefersToken;

  const { mutate, isPending, error } = useMutation({
    async mutationFn(body: { token: string } | { email: string; password: string }) {
      await unwrap(api.POST("/session", { body }));
      client.removeQueries();
      if (!(await client.fetchQuery(sessionQuery))) {
        throw new Error("You were signed in, but the browser did not keep the cookie. Allow cookies for this site.");
      }
      await navigate({ href: destination(next), replace: true });
    },
  });

  useEffect(() => {
    if (!linked) return;
    // The token leaves the address bar and the history, whether or not it works.
    void navigate({ to: "/sign-in", search: { next }, replace: true });
    mutate({ token: linked });
  }, [linked, next, navigate, mutate]);

  function submit(form: HTMLFormElement) {
    const typed = (name: string) => String(new FormData(form).get(name));
    // People also paste the whole link.
    const token = typed("token").trim();
    mutate(withPassword ? { email: typed("email"), password: typed("password") } : { token: tokenIn(token) ?? token });
  }

  return (
    <Doorway title="Sign in to Headgate" lead="See what a change does to JetStream before it does it.">
      <Suspense>{ssoFailure && <SsoFailure code={ssoFailure} />}</Suspense>
      {hasUnsaved() && (
        <Callout>Unsaved edits are kept in this tab. Whoever made them gets them back by signing in.</Callout>
      )}
      <Panel padded>
        <Form onSubmit={submit}>
          {methods?.sso && (
            <>
              <Button
                component="a"
                variant="default"
                href={`${methods.sso.url}?${new URLSearchParams({ next: destination(next) })}`}
              >
                Continue with {methods.sso.name}
              </Button>
              <Divider label="or" />
            </>
          )}
          {withPassword ? (
            <>
              {/* Not type="email", which refuses jörg@example.com. */}
              <TextInput
                {...REQUIRED}
                name="email"
                inputMode="email"
                autoCapitalize="off"
                spellCheck={false}
                label="Email"
                autoComplete="username"
                autoFocus
              />
              <PasswordInput {...REQUIRED} name="password" label="Password" autoComplete="current-password" />
            </>
          ) : (
            <PasswordInput {...REQUIRED} name="token" label="Token" autoComplete="off" autoFocus />
          )}
          <ProblemAlert error={error} />
          <Button type="submit" loading={isPending}>
            Sign in
          </Button>
        </Form>
      </Panel>
      {methods?.password ? (
        <Button variant="subtle" size="xs" mx="auto" onClick={() => setPrefersToken(!prefersToken)}>
          {prefersToken ? "Use a password" : "Use a token"}
        </Button>
      ) : (
        <Text c="dimmed" size="xs" ta="center">
          Paste a token. When it starts, <code>headgate serve</code> says where the admin token is.
        </Text>
      )}
    </Doorway>
  );
}
