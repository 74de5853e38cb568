import type { ApplyRequest } from "@headgate/shared/contract";
import { approximateSize, formatCount, listSome } from "@headgate/shared/values";
import { Checkbox, Group, TextInput } from "@mantine/core";
import { Camera, CameraOff, CircleCheck, CirclePause, TriangleAlert } from "lucide-react";
import { useState } from "react";
import { describeRisk, type Risk } from "../lib/risks.ts";
import { useCan } from "../lib/session.ts";
import { hazardTitle } from "../lib/verdict.ts";
import { nameOf } from "./address.tsx";
import { UNCORRECTED } from "./form.tsx";
import { Notice, NoticeList } from "./notices.tsx";
import { Section } from "./page.tsx";
import { Hint } from "./states.tsx";
import { Tag } from "./tag.tsx";

export type Consent = ReturnType<typeof useConsent>;

/** What the reader has agreed to so far, and the request that says so. */
export function useConsent(risks: Risk[]) {
  const [given, setGiven] = useState<ReadonlySet<string>>(new Set());
  const [snapshot, setSnapshot] = useState(true);
  const request: ApplyRequest = {
    acknowledge: risks.length > 0 ? [...given] : undefined,
    snapshot: snapshot ? undefined : false,
  };
  return {
    risks,
    given,
    request,
    complete: given.size === risks.length,
    snapshot,
    setSnapshot,
    acknowledge({ acknowledgement }: Risk, agreed: boolean) {
      const next = new Set(given);
      if (agreed) next.add(acknowledgement);
      else next.delete(acknowledgement);
      setGiven(next);
    },
  };
}

/** For the bar that applies: what is still missing, or that nothing is. */
export function ConsentStatus({ consent, unapproved }: { consent: Consent; unapproved: boolean }) {
  const { risks, given, complete, snapshot } = consent;
  if (!complete) {
    return (
      <a href="#hazards" className="quiet">
        {formatCount(given.size)} of {formatCount(risks.length, "hazard")} acknowledged
      </a>
    );
  }
  if (unapproved) return "Waiting for approval.";
  if (!snapshot) return "Without snapshots, what is discarded is gone for good.";
  return risks.length > 0 ? "Every hazard is acknowledged." : "Only what this page shows will be done.";
}

export const takesSnapshots = (risks: Risk[]) =>
  risks.some(({ hazards }) => hazards.some(({ snapshotBytes }) => snapshotBytes !== undefined));

/** For admins, where there is a snapshot to skip. */
export function SkipSnapshots({ consent: { risks, snapshot, setSnapshot } }: { consent: Consent }) {
  if (!takesSnapshots(risks)) return null;
  return (
    <Checkbox
      label="Skip snapshots"
      title="For erasure: Headgate keeps no copy of what is discarded."
      checked={!snapshot}
      onChange={() => setSnapshot(!snapshot)}
    />
  );
}

interface HazardsProps {
  /** Left out for the fleet. */
  slug?: string;
  consent: Consent;
  /** Whether the plan can still be applied, and by this reader. */
  applicable: boolean;
  mayApply: boolean;
}

export function HazardsSection({ slug, consent, applicable, mayApply }: HazardsProps) {
  const admin = useCan("admin", slug);
  if (consent.risks.length === 0) return null;

  function control(risk: Risk) {
    if (!admin && (risk.code === "unprotect" || risk.code === "takeover")) {
      return <Hint>Only an admin can acknowledge this.</Hint>;
    }
    const given = consent.given.has(risk.acknowledgement);
    const set = (agreed: boolean) => consent.acknowledge(risk, agreed);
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
    <Section
      id="hazards"
      title="Hazards"
      badges={applicable && <span className="muted">Each must be acknowledged</span>}
    >
      <NoticeList items={consent.risks}>
        {(risk) => (
          <Notice
            tone={risk.lost ? "danger" : "warning"}
            icon={risk.code === "interruption" ? <CirclePause size={16} /> : <TriangleAlert size={16} />}
            title={hazardTitle(risk.code, risk.hazards)}
            address={risk.address}
            action={applicable && mayApply && control(risk)}
          >
            {risk.tenants.length > 0 && <div className="muted">In {listSome(risk.tenants.toSorted(), 4)}</div>}
            {describeRisk(risk)}
            <Recovery risk={risk} skipped={!consent.snapshot} />
          </Notice>
        )}
      </NoticeList>
    </Section>
  );
}

/** Whether the loss can be undone. Nothing, where no stored message is lost. */
function Recovery({ risk: { hazards, tenants }, skipped }: { risk: Risk; skipped: boolean }) {
  const judged = hazards.filter(({ recoverable }) => recoverable !== undefined);
  if (judged.length === 0) return null;
  const refused = judged.find(({ recoverable }) => !recoverable);
  const size = approximateSize(judged.reduce((sum, { snapshotBytes = 0 }) => sum + snapshotBytes, 0));
  const look =
    refused || skipped ? ({ tone: "danger", icon: CameraOff, label: "Not recoverable" } as const) : undefined;
  return (
    <Group mt={6} gap="4px 8px" fz={13}>
      <Tag tone="info" icon={Camera} label="Recoverable" {...look} />
      {look ? (
        <span>{refused ? refused.unrecoverableReason : "Snapshots are skipped."}</span>
      ) : (
        <span className="muted">
          {tenants.length > 1
            ? `The runs first save ${size} as snapshots.`
            : `The run first saves ${size} as a snapshot.`}
        </span>
      )}
    </Group>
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
      {...UNCORRECTED}
      rightSection={given && <CircleCheck size={15} color="var(--hg-success)" role="img" aria-label="Acknowledged" />}
      value={typed}
      onChange={({ currentTarget: { value } }) => {
        setTyped(value);
        onChange(value.trim() === name);
      }}
    />
  );
}
