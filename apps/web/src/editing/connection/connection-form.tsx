import { AUTH_TYPES, type JsonObject, type SecretName } from "@headgate/shared";
import { NativeSelect } from "@mantine/core";
import { bind, type MapProps } from "../form/bind.ts";
import { summarise } from "../form/fields.tsx";
import { Fold } from "../form/fold.tsx";
import { FormGroup } from "../form/form-group.tsx";
import { asMap, useError } from "../form/form-state.tsx";
import { Row } from "../form/row.tsx";
import { TextValue, textOf } from "../form/scalars.tsx";
import { ContextFile } from "./context-file.tsx";
import { OperatorChoice, useOperatorNames } from "./operator-choice.tsx";
import { FileRow, SecretRow } from "./secret-rows.tsx";
import { TlsFold } from "./tls-fold.tsx";

export const LOGIN_NAMES: Record<(typeof AUTH_TYPES)[number], string> = {
  none: "No login",
  user: "User and password",
  token: "Token",
  nkey: "NKey seed",
  creds: "Credentials file",
};

const ROUTING = [
  ["domain", "JetStream domain", "Such as a leaf node's.", "hub"],
  [
    "apiPrefix",
    "API prefix",
    "In place of a domain, where the JetStream API is imported from another account.",
    "JS.acme.API",
  ],
  ["inboxPrefix", "Inbox prefix", "For a user who may not subscribe to _INBOX.", "_INBOX_headgate"],
  [
    "allowServers",
    "Other hosts to allow",
    "Globs for the servers that a resource's own connection may name.",
    "*.acme.internal",
  ],
] as const;

interface ConnectionFormProps {
  value: JsonObject;
  onChange(value: JsonObject): void;
  /** The secrets that the server holds. */
  stored: readonly SecretName[];
}

export function ConnectionForm(props: ConnectionFormProps) {
  const operator = textOf(props.value.operator);
  const offered = useOperatorNames().length > 0 || operator !== "";
  const error = useError("/operator");
  return (
    <>
      {offered && (
        <FormGroup title="Account">
          <Row
            prose
            label="Operator"
            pointer="/operator"
            help="Under an operator, Headgate makes the account and logs in by itself."
          >
            <OperatorChoice
              aria-label="Operator"
              error={error}
              value={operator}
              onChange={(name) => props.onChange({ auth: { type: "none" }, ...(name && { operator: name }) })}
            />
          </Row>
        </FormGroup>
      )}
      {!operator && <OwnLogin {...props} />}
    </>
  );
}

function OwnLogin({ value, onChange, stored }: ConnectionFormProps) {
  const profile = { pointer: "", value, onChange };
  const [auth, tls] = [bind(profile, "auth"), bind(profile, "tls")];
  const type = textOf(asMap(auth.value).type);
  const at = (map: MapProps, key: string, label: string) => ({ ...bind(map, key), label });
  const secret = (map: MapProps, key: string, label: string) => ({
    ...at(map, key, label),
    stored: stored.includes(`${map.pointer.slice(1)}.${key}` as SecretName),
  });
  const servers = at(profile, "servers", "Servers");
  const user = at(auth, "user", "User");
  const routed = ROUTING.map(([key]) => key);
  return (
    <>
      <FormGroup title="Server and login">
        <Row prose {...servers} help="One, or several with commas. Leave it empty if the address is not known yet.">
          <TextValue {...servers} placeholder="nats://host:4222" />
        </Row>
        <Row prose label="Login" pointer="/auth" help="Secrets are stored encrypted, and never shown again.">
          <NativeSelect
            aria-label="Login"
            error={useError("/auth")}
            data={AUTH_TYPES.map((name) => ({ value: name, label: LOGIN_NAMES[name] }))}
            value={type}
            onChange={(event) => auth.onChange({ type: event.currentTarget.value })}
          />
        </Row>
        {type === "user" && (
          <>
            <Row prose {...user}>
              <TextValue {...user} />
            </Row>
            <SecretRow {...secret(auth, "password", "Password")} />
          </>
        )}
        {type === "token" && <SecretRow {...secret(auth, "token", "Token")} />}
        {type === "nkey" && (
          <FileRow {...secret(auth, "seed", "Seed")} what="an .nk file" help="A user's seed, which starts with SU." />
        )}
        {type === "creds" && (
          <FileRow {...secret(auth, "creds", "Credentials")} what="a .creds file" help="A user's JWT and seed." />
        )}
      </FormGroup>
      <TlsFold {...tls} keyStored={stored.includes("tls.key")} />
      <Fold
        card
        title="Domain and prefixes"
        summary={summarise(value, routed)}
        pointers={routed.map((key) => `/${key}`)}
      >
        {ROUTING.map(([key, label, help, example]) => (
          <Row prose key={key} {...at(profile, key, label)} help={help}>
            <TextValue {...at(profile, key, label)} placeholder={example} />
          </Row>
        ))}
      </Fold>
      <ContextFile onProfile={onChange} />
    </>
  );
}
