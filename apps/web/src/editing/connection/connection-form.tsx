import { AUTH_TYPES, type JsonObject, type SecretName } from "@headgate/shared";
import { NativeSelect, PasswordInput, Switch, Textarea } from "@mantine/core";
import { KeyRound } from "lucide-react";
import { Tag } from "../../components/tag.tsx";
import { FileDrop } from "../file-drop.tsx";
import { bind, type MapProps } from "../form/bind.ts";
import { summarise } from "../form/fields.tsx";
import { Fold } from "../form/fold.tsx";
import styles from "../form/form.module.css";
import { FormGroup } from "../form/form-group.tsx";
import { asMap, type InputProps, useError } from "../form/form-state.tsx";
import { Row } from "../form/row.tsx";
import { FlagValue, TextValue, textOf, VERBATIM } from "../form/scalars.tsx";
import { ContextFile } from "./context-file.tsx";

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

export function ConnectionForm({ value, onChange, stored }: ConnectionFormProps) {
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
      <Fold card title="TLS" summary={tls.value ? "required" : undefined} pointers={["/tls"]} defaultOpen={!!tls.value}>
        <Row prose label="Require TLS" help="A tls:// address requires it too.">
          <Switch
            aria-label="Require TLS"
            checked={!!tls.value}
            onChange={(event) => tls.onChange(event.currentTarget.checked ? {} : undefined)}
          />
        </Row>
        {tls.value && (
          <>
            <FileRow
              {...at(tls, "ca", "Certificate authority")}
              what="a CA file"
              help="PEM certificates to trust, in place of the public ones."
            />
            <FileRow
              {...at(tls, "cert", "Client certificate")}
              what="a certificate"
              help="As PEM, for a server that verifies its clients."
            />
            <FileRow
              {...secret(tls, "key", "Client key")}
              what="a key file"
              help="The certificate's private key, as PEM."
            />
            <Row prose label="Handshake first" help="For a server with handshake_first.">
              <FlagValue {...at(tls, "handshakeFirst", "Handshake first")} />
            </Row>
          </>
        )}
      </Fold>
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

const KEPT = "Leave empty to keep it";
const setTag = <Tag tone="success" icon={KeyRound} label="Set" />;

function SecretRow({ label, pointer, value, onChange, stored }: InputProps & { stored: boolean }) {
  return (
    <Row prose label={label} pointer={pointer} badge={stored && setTag}>
      <PasswordInput
        aria-label={label}
        autoComplete="new-password"
        placeholder={stored ? KEPT : undefined}
        error={useError(pointer)}
        value={textOf(value)}
        onChange={(event) => onChange(event.currentTarget.value || undefined)}
      />
    </Row>
  );
}

/** Contents to paste or drop. With `stored`, true or false, they are a secret. */
function FileRow(props: InputProps & { what: string; help: string; stored?: boolean }) {
  const { label, pointer, value, onChange, what, help, stored } = props;
  return (
    <Row prose label={label} pointer={pointer} help={help} badge={stored && setTag}>
      <FileDrop what={what} onFiles={([file]) => onChange(file?.text || undefined)}>
        <Textarea
          {...VERBATIM}
          classNames={{ input: `${styles.mono} ${stored === undefined ? "" : styles.masked}` }}
          aria-label={label}
          rows={3}
          placeholder={stored ? KEPT : "Paste its contents"}
          error={useError(pointer)}
          value={textOf(value)}
          onChange={(event) => onChange(event.currentTarget.value || undefined)}
        />
      </FileDrop>
    </Row>
  );
}
