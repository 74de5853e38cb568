import type { Override, ResourceDetail } from "@headgate/shared/contract";
import { own } from "@headgate/shared/values";
import { Button, Divider, Group, Stack, Text } from "@mantine/core";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useLocation } from "@tanstack/react-router";
import { Lock, LockOpen } from "lucide-react";
import { useEffect, useState } from "react";
import { Panel, Section } from "../../components/page.tsx";
import { PlanAgainButton } from "../../components/plan-again.tsx";
import { PlanButton } from "../../components/plan-button.tsx";
import { PROTECTION_SOURCES } from "../../components/protection-lock.tsx";
import { Radios } from "../../components/radios.tsx";
import { Callout, Hint, ProblemAlert } from "../../components/states.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { invalidateTenant, planQuery, tenantQuery } from "../../lib/queries.ts";
import { useCan } from "../../lib/session.ts";

const OVERRIDES: { value: Override["protect"]; label: string; description: string }[] = [
  { value: undefined, label: "No override", description: "Its definition and the defaults decide." },
  { value: true, label: "Protect", description: "Whatever its definition says." },
  { value: "once", label: "Lift once", description: "For the next run that changes it. Then its protection is back." },
  { value: false, label: "Lift", description: "Until this override is removed." },
];

interface ProtectionProps {
  slug: string;
  resource: ResourceDetail;
  /** The blocked plan that led here. */
  planId?: string;
}

export function Protection(props: ProtectionProps) {
  const { protected: locked, protectedBy, protectRule } = props.resource;
  const admin = useCan("admin", props.slug);
  const hash = useLocation({ select: ({ hash }) => hash });
  // The router looks for the anchor before the resource has loaded.
  useEffect(() => {
    document.getElementById(hash)?.scrollIntoView({ block: "nearest" });
  }, [hash]);
  return (
    <Section id="protection" title="Protection">
      <Panel padded>
        <Stack gap={6}>
          <Group gap={8} fw={600}>
            {locked ? <Lock size={15} color="var(--hg-info)" /> : <LockOpen size={15} className="muted" />}
            {locked ? "Protected" : "Not protected"}
          </Group>
          <Hint>
            {locked
              ? "No plan can delete it or discard its messages."
              : "A plan may delete it, once the loss is acknowledged."}{" "}
            {protectedBy ? `Decided by ${PROTECTION_SOURCES[protectedBy]}.` : "No rule protects it."}
          </Hint>
          {typeof protectRule === "string" && protectRule !== "once" && (
            <Text fz={13} className="address">
              <code>{protectRule}</code> came out <b>{String(locked)}</b>.
            </Text>
          )}
          <Divider my={6} color="var(--hg-border)" />
          {admin ? <OverrideForm {...props} /> : <Hint>An admin can override this for one resource.</Hint>}
        </Stack>
      </Panel>
    </Section>
  );
}

function OverrideForm({ slug, resource: { address }, planId }: ProtectionProps) {
  const client = useQueryClient();
  const tenant = useQuery(tenantQuery(slug)).data;
  const plan = useQuery({ ...planQuery(planId ?? ""), enabled: planId !== undefined }).data;
  const { protect: saved, protectAfter: _, ...others } = own(tenant?.overrides, address) ?? {};
  const [chosen, setChosen] = useState<{ value: Override["protect"] }>();
  const protect = chosen ? chosen.value : saved;

  const save = useMutation({
    async mutationFn() {
      // An override with nothing left in it goes altogether.
      const override = protect === undefined && Object.keys(others).length === 0 ? null : { protect: protect ?? null };
      await unwrap(
        api.PATCH("/tenants/{slug}", { params: { path: { slug } }, body: { overrides: { [address]: override } } }),
      );
      await invalidateTenant(client, slug);
      setChosen(undefined);
    },
  });

  return (
    <Stack gap="sm">
      <Radios
        label="Override for this resource"
        options={OVERRIDES}
        value={protect}
        onChange={(value) => setChosen({ value })}
      />
      <ProblemAlert error={save.error} />
      {save.isSuccess && protect === saved ? (
        <>
          <Callout tone="success" role="status">
            Saved. It counts from the next plan.
          </Callout>
          {plan?.tenant === slug ? <PlanAgainButton plan={plan} /> : <PlanButton slug={slug}>Make a plan</PlanButton>}
        </>
      ) : (
        <Button
          variant="default"
          disabled={!tenant || protect === saved}
          loading={save.isPending}
          onClick={() => save.mutate()}
        >
          Save override
        </Button>
      )}
    </Stack>
  );
}
