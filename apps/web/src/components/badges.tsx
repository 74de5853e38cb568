import type { Action, FleetPlanHead, Resource, StepStatus, TenantStatus } from "@headgate/shared/contract";
import {
  ArchiveRestore,
  ArrowRight,
  Ban,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleHelp,
  CircleMinus,
  CircleSlash,
  CircleX,
  Clock,
  Download,
  Equal,
  Eraser,
  GitCompareArrows,
  History,
  Hourglass,
  LoaderCircle,
  type LucideIcon,
  Minus,
  Pause,
  Pencil,
  Play,
  Plus,
  RefreshCw,
  Rewind,
  SkipForward,
  Unlink,
  Unplug,
} from "lucide-react";
import { Tag, type Tone } from "./tag.tsx";

export interface Look {
  label: string;
  tone: Tone;
  icon: LucideIcon;
}

/** In the order a reviewer should meet them: what destroys comes first. */
export const ACTION_LOOKS: Record<Action, Look & { meaning: string }> = {
  delete: { label: "Delete", tone: "danger", icon: Minus, meaning: "Removed from the server" },
  purge: { label: "Purge", tone: "danger", icon: Eraser, meaning: "Stored messages are removed" },
  "delete-message": { label: "Delete message", tone: "danger", icon: Minus, meaning: "Removed for every consumer" },
  "skip-message": {
    label: "Skip message",
    tone: "warning",
    icon: SkipForward,
    meaning: "Not given to the consumer again",
  },
  reset: { label: "Reset", tone: "warning", icon: Rewind, meaning: "Goes on from another message" },
  pause: { label: "Pause", tone: "info", icon: Pause, meaning: "Delivers nothing for a while" },
  resume: { label: "Resume", tone: "info", icon: Play, meaning: "Delivers again" },
  replace: {
    label: "Replace",
    tone: "accent",
    icon: RefreshCw,
    meaning: "Made anew, since the change cannot be done in place",
  },
  restore: { label: "Restore", tone: "accent", icon: ArchiveRestore, meaning: "Brought back from a snapshot" },
  update: { label: "Update", tone: "warning", icon: Pencil, meaning: "Changed in place" },
  create: { label: "Create", tone: "success", icon: Plus, meaning: "New on the server" },
  import: { label: "Import", tone: "info", icon: Download, meaning: "Managed by Headgate from now on" },
  move: { label: "Move", tone: "info", icon: ArrowRight, meaning: "Given a new address; nothing is deleted" },
  forget: { label: "Forget", tone: "neutral", icon: Unlink, meaning: "Left on the server, and no longer managed" },
};
export const ACTION_ORDER = Object.keys(ACTION_LOOKS) as Action[];

type Status =
  | FleetPlanHead["status"]
  | StepStatus
  | Exclude<Resource["state"], "pending">
  | Exclude<TenantStatus["reachability"], "pending">;

export const STATUS_LOOKS: Record<Status, Look> = {
  planning: { label: "Planning", tone: "info", icon: LoaderCircle },
  empty: { label: "No changes", tone: "neutral", icon: Equal },
  ready: { label: "Ready", tone: "info", icon: CircleDot },
  blocked: { label: "Blocked", tone: "danger", icon: Ban },
  applied: { label: "Applied", tone: "accent", icon: CircleCheck },
  stale: { label: "Stale", tone: "warning", icon: History },
  pending: { label: "Pending", tone: "neutral", icon: CircleDashed },
  queued: { label: "Queued", tone: "neutral", icon: Clock },
  running: { label: "Running", tone: "info", icon: LoaderCircle },
  waiting: { label: "Waiting", tone: "warning", icon: Hourglass },
  succeeded: { label: "Succeeded", tone: "success", icon: CircleCheck },
  failed: { label: "Failed", tone: "danger", icon: CircleX },
  cancelled: { label: "Cancelled", tone: "neutral", icon: CircleSlash },
  skipped: { label: "Skipped", tone: "neutral", icon: CircleMinus },
  "in-sync": { label: "In sync", tone: "success", icon: CircleCheck },
  drifted: { label: "Drifted", tone: "warning", icon: GitCompareArrows },
  unmanaged: { label: "Unmanaged", tone: "neutral", icon: CircleDashed },
  unknown: { label: "Unknown", tone: "neutral", icon: CircleHelp },
  reachable: { label: "Reachable", tone: "success", icon: CircleCheck },
  unreachable: { label: "Unreachable", tone: "danger", icon: Unplug },
};

export function ActionBadge({ action }: { action: Action }) {
  return <Tag {...ACTION_LOOKS[action]} />;
}

/** Of a plan, run, step, resource or connection. */
export function StatusBadge({ status, plain }: { status: Status; plain?: boolean }) {
  return <Tag {...STATUS_LOOKS[status]} plain={plain} spin={status === "running" || status === "planning"} />;
}

export function DriftBadge() {
  return <Tag {...STATUS_LOOKS.drifted} label="drift" title="It was changed on the server since the last apply." />;
}
