import type { Change, Hazard } from "@headgate/shared/contract";
import { Checkbox, Group, Text, TextInput } from "@mantine/core";
import { Camera, CircleCheck, TriangleAlert } from "lucide-react";
import { useState } from "react";
import { nameOf } from "../../components/address.tsx";
import { Notice, NoticeList } from "../../components/notices.tsx";
import { Tag } from "../../components/tag.tsx";
import { useCan } from "../../lib/session.ts";
import { HAZARD_TITLES, lostMessages } from "../../lib/verdict.ts";

/** What one acknowledgement covers: a change's hazards with one code. */
export interface Risk {
  /** `CODE:ADDRESS`. */
  acknowledgement: string;
  code: Hazard["code"];
  address: string;
  hazards: Hazard[];
  lost: string | undefined;
}

/** Those that lose messages come first. */
export function risksOf(changes: readonly Change[]): Risk[] {
  return changes
    .flatMap(({ address, hazards: all }) =>
      [...new Set(all.map(({ code }) => code))].map((code) => {
        const hazards = all.filter((hazard) => hazard.code === code);
        return { acknowledgement: `${code}:${address}`, code, address, hazards, lost: lostMessages(hazards) };
      }),
    )
    .sort((a, b) => Number(b.lost !== undefined) - Number(a.lost !== undefined));
}

interface HazardListProps {
  slug: string;
  risks: Risk[];
  acknowledged: ReadonlySet<string>;
  /** Without it, the list is only to be read. */
  onChange?: (acknowledgement: string, given: boolean) => void;
}

export function HazardList({ slug, risks, acknowledged, onChange }: HazardListProps) {
  const admin = useCan("admin", slug);

  function control(risk: Risk, given: boolean) {
    if (!onChange) return null;
    if (!admin && (risk.code === "unprotect" || risk.code === "takeover")) {
      return (
        <Text c="dimmed" size="xs">
          Only an admin can acknowledge this.
        </Text>
      );
    }
    const set = (given: boolean) => onChange(risk.acknowledgement, given);
    if (risk.lost) return <TypeTheName name={nameOf(risk.address)} given={given} onChange={set} />;
    return (
      <Checkbox
        label="Acknowledge"
        aria-label={`Acknowledge ${risk.code} for ${risk.address}`}
        checked={given}
        onChange={({ currentTarget }) => set(currentTarget.checked)}
      />
    );
  }

  return (
    <NoticeList items={risks}>
      {(risk) => {
        const given = acknowledged.has(risk.acknowledgement);
        return (
          <Notice
            tone={risk.lost ? "danger" : "warning"}
            icon={<TriangleAlert size={16} />}
            title={risk.lost ? `Discards ${risk.lost}` : HAZARD_TITLES[risk.code]}
            address={risk.address}
            action={control(risk, given)}
          >
            {risk.hazards.map(({ detail }) => detail).join(" ")}
            {risk.lost && risk.hazards.every(({ recoverable }) => recoverable) && (
              <Group mt={6}>
                <Tag tone="info" icon={Camera}>
                  A snapshot is taken first
                </Tag>
              </Group>
            )}
          </Notice>
        );
      }}
    </NoticeList>
  );
}

function TypeTheName({ name, given, onChange }: { name: string; given: boolean; onChange(given: boolean): void }) {
  const [typed, setTyped] = useState(given ? name : "");
  return (
    <TextInput
      size="xs"
      w={250}
      label={
        <>
          Type <code>{name}</code> to acknowledge
        </>
      }
      labelProps={{ fw: 400, c: "dimmed" }}
      classNames={{ input: "mono", label: "address" }}
      autoComplete="off"
      autoCapitalize="off"
      spellCheck={false}
      rightSection={given && <CircleCheck size={15} color="var(--hg-success)" role="img" aria-label="Acknowledged" />}
      value={typed}
      onChange={({ currentTarget: { value } }) => {
        setTyped(value);
        onChange(value.trim() === name);
      }}
    />
  );
}
