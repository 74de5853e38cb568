import { HEALTH_TITLES, type ResourceDetail } from "@headgate/shared/contract";
import { useQuery } from "@tanstack/react-query";
import { RemedyLink, toneOf } from "../../components/findings.tsx";
import { Callout } from "../../components/states.tsx";
import { Time } from "../../components/time.tsx";
import { healthQuery } from "../../lib/health.ts";

export function OwnFindings({ slug, resource: { address, stalled } }: { slug: string; resource: ResourceDetail }) {
  const findings = useQuery(healthQuery(slug)).data?.items ?? [];
  return findings
    .filter((finding) => finding.address === address && !(stalled && finding.code === "copy-stalled"))
    .map((finding) => {
      const { code, detail, since, remedy, silencedUntil } = finding;
      const leadsHere = remedy === "definition" && code !== "consumer-overtaken";
      return (
        <Callout
          key={code}
          tone={silencedUntil ? "neutral" : toneOf(finding)}
          title={HEALTH_TITLES[code] + (silencedUntil ? " (silenced)" : "")}
          actions={!leadsHere && <RemedyLink finding={finding} />}
        >
          {detail} First seen <Time at={since} />.
        </Callout>
      );
    });
}
