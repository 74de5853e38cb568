import { Switch } from "@mantine/core";
import { bind } from "../form/bind.ts";
import { Fold } from "../form/fold.tsx";
import type { InputProps } from "../form/form-state.tsx";
import { Row } from "../form/row.tsx";
import { FlagValue } from "../form/scalars.tsx";
import { FileRow } from "./secret-rows.tsx";

export function TlsFold({ keyStored, ...tls }: InputProps & { keyStored: boolean }) {
  const at = (key: string, label: string) => ({ ...bind(tls, key), label });
  return (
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
            {...at("ca", "Certificate authority")}
            what="a CA file"
            help="PEM certificates to trust, in place of the public ones."
          />
          <FileRow
            {...at("cert", "Client certificate")}
            what="a certificate"
            help="As PEM, for a server that verifies its clients."
          />
          <FileRow
            {...at("key", "Client key")}
            stored={keyStored}
            what="a key file"
            help="The certificate's private key, as PEM."
          />
          <Row prose label="Handshake first" help="For a server with handshake_first.">
            <FlagValue {...at("handshakeFirst", "Handshake first")} />
          </Row>
        </>
      )}
    </Fold>
  );
}
