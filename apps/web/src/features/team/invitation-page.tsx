import { Button, TextInput } from "@mantine/core";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useLocation, useNavigate } from "@tanstack/react-router";
import { Doorway } from "../../components/doorway.tsx";
import { Form } from "../../components/form.tsx";
import { fieldError } from "../../components/form-dialog.tsx";
import { ButtonLink } from "../../components/links.tsx";
import { Panel } from "../../components/page.tsx";
import { Callout, Loaded, ProblemAlert } from "../../components/states.tsx";
import { api, problemOf, unwrap } from "../../lib/api.ts";
import { NewPassword } from "./new-password.tsx";

export function InvitationPage() {
  // After the "#", so that it reaches no server's or proxy's log.
  const token = new URLSearchParams(useLocation({ select: ({ hash }) => hash })).get("token");
  const invitation = useQuery({
    queryKey: ["invitation", token],
    staleTime: Infinity,
    async queryFn() {
      if (!token) return { refusal: "The link is cut short: it should end in #token=…. Copy all of it." };
      return unwrap(api.POST("/invitations/check", { body: { token } })).catch((error) => {
        const { status, detail } = problemOf(error);
        if (status === 401 || status === 422) return { refusal: detail };
        throw error;
      });
    },
  });
  return (
    <Doorway title="Welcome to Headgate" lead="Choose a password, and you are in.">
      <Loaded query={invitation}>
        {(answer) =>
          "refusal" in answer ? (
            <>
              <Callout tone="danger" role="alert" title="This link does not work">
                {answer.refusal}
              </Callout>
              <ButtonLink to="/sign-in" variant="default">
                Go to sign-in
              </ButtonLink>
            </>
          ) : (
            <Accept key={token} token={token ?? ""} {...answer} />
          )
        }
      </Loaded>
    </Doorway>
  );
}

function Accept({ token, email, name }: { token: string; email: string; name: string }) {
  const client = useQueryClient();
  const navigate = useNavigate();
  const { mutate, isPending, error } = useMutation({
    async mutationFn(form: FormData) {
      const body = {
        token,
        password: String(form.get("password")),
        name: String(form.get("name")).trim() || undefined,
      };
      await unwrap(api.POST("/invitations/accept", { body }));
      // Someone else may have been signed in here.
      client.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== "invitation" });
      await navigate({ to: "/tenants", replace: true });
    },
  });
  return (
    <Panel padded>
      <Form onSubmit={(form) => mutate(new FormData(form))}>
        <TextInput label="Email" readOnly variant="filled" autoComplete="username" value={email} />
        <TextInput
          name="name"
          label="Your name"
          autoComplete="name"
          autoFocus
          maxLength={200}
          defaultValue={name === email ? "" : name}
        />
        <NewPassword label="Password" error={error} />
        {!fieldError(error, "password") && <ProblemAlert error={error} />}
        <Button type="submit" loading={isPending}>
          Set password and sign in
        </Button>
      </Form>
    </Panel>
  );
}
