import type { DriftRequest } from "@headgate/shared/contract";
import { fieldAt } from "@headgate/shared/kinds";
import { Button, Menu } from "@mantine/core";
import { ChevronDown, Download, EyeOff, Undo2 } from "lucide-react";
import { api, unwrap } from "../lib/api.ts";
import { useOpenStored } from "../lib/open-plan.ts";
import { useCan } from "../lib/session.ts";
import { NoPlan } from "./no-plan.tsx";
import { IN_PANEL } from "./row-menu.tsx";
import { Hint } from "./states.tsx";

const WAYS = [
  { resolution: "revert", icon: Undo2, label: "Put it back", help: "Set the server to the value last applied." },
  { resolution: "accept", icon: Download, label: "Take the live value", help: "Write it into the definition." },
  { resolution: "ignore", icon: EyeOff, label: "Ignore this field", help: "Leave it to others from now on." },
] as const;

/** The ways to settle one drifted field. Each makes a plan for that field alone, and opens it. */
export function DriftMenu({ slug, address, path }: { slug: string; address: string; path: string }) {
  const plan = useOpenStored((resolution: DriftRequest["resolution"]) =>
    unwrap(
      api.POST("/tenants/{slug}/drift", { params: { path: { slug } }, body: { address, paths: [path], resolution } }),
    ),
  );
  if (!useCan("planner", slug)) return null;
  const field = fieldAt(address, path);
  const offered = { revert: true, accept: field ? !field.private : path.startsWith("labels."), ignore: field };
  return (
    <>
      <Menu {...IN_PANEL} position="bottom-start">
        <Menu.Target>
          <Button
            variant="default"
            size="compact-xs"
            ff="text"
            aria-label={`Resolve the drift of ${path}`}
            rightSection={<ChevronDown size={12} />}
            loading={plan.isPending}
          >
            Resolve
          </Button>
        </Menu.Target>
        <Menu.Dropdown ff="text">
          <Menu.Label>Each makes a plan to review</Menu.Label>
          {WAYS.filter(({ resolution }) => offered[resolution]).map(({ resolution, icon: Icon, label, help }) => (
            <Menu.Item key={resolution} leftSection={<Icon size={15} />} onClick={() => plan.mutate(resolution)}>
              {label}
              <Hint>{help}</Hint>
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      <NoPlan attempt={plan} />
    </>
  );
}
