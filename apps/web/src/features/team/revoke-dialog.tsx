import type { Schemas } from "@headgate/client";
import { formatCount, listSome } from "@headgate/shared/values";
import { Checkbox, Stack } from "@mantine/core";
import { useState } from "react";
import { ConfirmAction } from "../../components/confirm-action.tsx";
import { api, unwrap } from "../../lib/api.ts";

type Token = Schemas["Token"];

interface RevokeDialogProps {
  token: Token;
  all: Token[];
  onRevoked(): Promise<unknown>;
  onClose(): void;
}

function madeBy({ id }: Token, all: Token[]): Token[] {
  return all.filter(({ parentId }) => parentId === id).flatMap((made) => [made, ...madeBy(made, all)]);
}

export function RevokeDialog({ token, all, onRevoked, onClose }: RevokeDialogProps) {
  const [made] = useState(() => madeBy(token, all));
  const [along, setAlong] = useState(true);
  const params = { path: { id: token.id }, query: { keepMade: along ? undefined : ("true" as const) } };
  return (
    <ConfirmAction
      title={`Revoke ${token.name}?`}
      confirm={along && made.length > 0 ? `Revoke ${made.length + 1} tokens` : "Revoke token"}
      act={() => unwrap(api.DELETE("/tokens/{id}", { params })).then(onRevoked)}
      onClose={onClose}
    >
      <Stack gap="sm">
        <span>
          Whatever uses it is refused from now on, its runs are cancelled, and sessions that began with it end. This
          cannot be undone.
        </span>
        {made.length > 0 && (
          <Checkbox
            label={`Also revoke the ${formatCount(made.length, "token")} that it made`}
            description={listSome(
              made.map(({ name }) => name),
              20,
            )}
            checked={along}
            onChange={() => setAlong(!along)}
          />
        )}
      </Stack>
    </ConfirmAction>
  );
}
