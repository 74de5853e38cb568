import {
  approximateSize,
  type ConnectionCheck,
  formatCount,
  type NatsFailureCode,
  type OperatorCheck,
} from "@headgate/shared";
import { CircleCheck, CircleDashed, Unplug } from "lucide-react";
import { DataTable } from "../../components/page.tsx";
import { Banner } from "../../components/plan-verdict.tsx";
import { Callout } from "../../components/states.tsx";

const CAUSES: Record<NatsFailureCode, string> = {
  pending: "There is no address to try yet",
  refused: "Nothing listens there",
  dns: "The host was not found",
  timeout: "The server did not answer",
  closed: "The server closed the connection",
  tls: "TLS failed",
  unauthorized: "The login was refused",
  permission: "The user lacks a permission",
  "not-allowed": "Headgate may not dial that host",
  "no-jetstream": "JetStream is not enabled",
  "not-ready": "JetStream is not ready",
  api: "The server refused the request",
};

const FIGURES = [
  ["storage", "File storage", approximateSize],
  ["memory", "Memory", approximateSize],
  ["streams", "Streams", formatCount],
  ["consumers", "Consumers", formatCount],
] as const;

export function CheckResult({ check }: { check: ConnectionCheck | OperatorCheck }) {
  if (!check.ok) {
    const pending = check.error.code === "pending";
    return (
      <Banner
        compact
        tone={pending ? "neutral" : "danger"}
        icon={pending ? CircleDashed : Unplug}
        headline={`${CAUSES[check.error.code]}.`}
      >
        {check.error.detail}
      </Banner>
    );
  }
  if ("systemAccount" in check) return <OperatorResult check={check} />;
  const facts = [
    check.server,
    `${check.roundTripMs.toFixed(1)} ms round trip`,
    check.tls ? "encrypted" : "not encrypted",
    check.account && `account ${check.account}`,
    check.cluster && `cluster ${check.cluster}`,
    check.domain && `domain ${check.domain}`,
  ];
  const tiers = Object.keys(check.tiers).length > 0 ? Object.entries(check.tiers) : ([["Account", check]] as const);
  return (
    <>
      <Banner compact tone="success" icon={CircleCheck} headline={`Connected to NATS ${check.version}.`}>
        {facts.filter(Boolean).join(" · ")}
      </Banner>
      {tiers.map(([tier, { limits, use }]) => (
        <DataTable key={tier} label={`${tier} limits`}>
          <thead>
            <tr>
              <th scope="col">{tier}</th>
              <th scope="col">In use</th>
              <th scope="col">Limit</th>
            </tr>
          </thead>
          <tbody>
            {FIGURES.map(([key, label, format]) => (
              <tr key={key}>
                <th scope="row">{label}</th>
                <td>{format(use[key])}</td>
                <td>
                  {limits[key] < 0 ? (
                    <span className="muted">unlimited</span>
                  ) : (
                    `${format(limits[key])}${key === "consumers" ? " per stream" : ""}`
                  )}
                </td>
              </tr>
            ))}
            {limits.maxBytesRequired && (
              <tr>
                <td colSpan={3}>Every stream must set max_bytes.</td>
              </tr>
            )}
          </tbody>
        </DataTable>
      ))}
    </>
  );
}

function OperatorResult({ check }: { check: Extract<OperatorCheck, { ok: true }> }) {
  const facts = [
    check.server,
    `operator ${check.operator}`,
    check.cluster && `cluster ${check.cluster}`,
    formatCount(check.servers, "server"),
    formatCount(check.accounts, "account"),
  ];
  return (
    <>
      <Banner compact tone="success" icon={CircleCheck} headline={`NATS ${check.version} trusts the signing key.`}>
        {facts.filter(Boolean).join(" · ")}
      </Banner>
      {check.warnings.map((warning) => (
        <Callout key={warning} tone="warning">
          {warning}
        </Callout>
      ))}
    </>
  );
}
