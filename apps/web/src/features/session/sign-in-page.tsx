import { Button, PasswordInput, Stack, Text, Title } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useLocation, useNavigate, useSearch } from "@tanstack/react-router";
import { useEffect, useState } from "react";
import { Logo } from "../../components/logo.tsx";
import { Panel, useDocumentTitle } from "../../components/page.tsx";
import { ProblemAlert } from "../../components/states.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { sessionQuery } from "../../lib/session.ts";

/** `next` comes from the address bar, so it is followed only to a page of the console. */
function destination(next = ""): string {
  return /^\/[a-z]/.test(next) ? next : "/tenants";
}

function tokenIn(text: string): string | null {
  return new URLSearchParams(text.slice(text.indexOf("#") + 1)).get("token");
}

export function SignInPage() {
  useDocumentTitle("Sign in");
  const client = useQueryClient();
  const navigate = useNavigate();
  const { next } = useSearch({ from: "/sign-in" });
  const linked = tokenIn(useLocation({ select: ({ hash }) => hash }));
  const [typed, setTyped] = useState("");

  const { mutate, isPending, error } = useMutation({
    async mutationFn(token: string) {
      await unwrap(api.POST("/session", { body: { token } }));
      client.removeQueries();
      if (!(await client.fetchQuery(sessionQuery))) {
        throw new Error("The token is right, but the browser did not keep the cookie. Allow cookies for this site.");
      }
      await navigate({ href: destination(next), replace: true });
    },
  });

  useEffect(() => {
    if (!linked) return;
    // The token leaves the address bar and the history, whether or not it works.
    void navigate({ to: "/sign-in", search: { next }, replace: true });
    mutate(linked);
  }, [linked, next, navigate, mutate]);

  return (
    <Stack component="main" maw={400} mx="auto" px="md" pt="16vh" gap="lg">
      <Stack align="center" gap={4}>
        <Logo size={44} />
        <Title mt="sm" lts="-0.022em">
          Sign in to Headgate
        </Title>
        <Text c="dimmed">See what a change does to JetStream before it does it.</Text>
      </Stack>
      <Panel padded>
        <form
          onSubmit={(event) => {
            event.preventDefault();
            mutate(tokenIn(typed.trim()) ?? typed.trim());
          }}
        >
          <Stack>
            <PasswordInput
              label="Token"
              required
              withAsterisk={false}
              autoFocus
              autoComplete="current-password"
              value={typed}
              onChange={({ currentTarget }) => setTyped(currentTarget.value)}
            />
            <ProblemAlert error={error} />
            <Button type="submit" loading={isPending}>
              Sign in
            </Button>
          </Stack>
        </form>
      </Panel>
      <Text c="dimmed" size="xs" ta="center">
        Paste a token, or open the link that <code>headgate serve</code> printed when it started.
      </Text>
    </Stack>
  );
}
