import type { ActionRequest, ResourceDetail } from "@headgate/shared/contract";
import { Text, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { type ReactNode, useState } from "react";
import { REQUIRED, UNCORRECTED } from "../../components/form.tsx";
import { FormDialog } from "../../components/form-dialog.tsx";
import { Radios } from "../../components/radios.tsx";
import { useOpenStored } from "../../lib/open-plan.ts";
import { instantOf, planAction, TIME_ZONE } from "./plan-action.ts";

export interface ActionDialogProps {
  slug: string;
  resource: ResourceDetail;
  onClose(): void;
}

type Asking = ActionDialogProps & { verb: string; action: ActionRequest; lead: string; children?: ReactNode };

function ActionDialog({ slug, resource, onClose, verb, action, lead, children }: Asking) {
  const plan = useOpenStored(() => planAction(slug, resource, action));
  return (
    <FormDialog title={`${verb} ${resource.address}`} submit="Review the plan" mutation={plan} onClose={onClose}>
      <Text c="dimmed">{lead}</Text>
      {children}
    </FormDialog>
  );
}

const DIGITS = { ...REQUIRED, ...UNCORRECTED, inputMode: "numeric", pattern: "\\s*\\d+\\s*" } as const;
const TIME = { ...REQUIRED, type: "datetime-local", step: 1, description: `In ${TIME_ZONE}.` } as const;

const EXTENTS = [
  { value: "all", label: "All of them" },
  { value: "keep", label: "All but the newest" },
  { value: "before", label: "Before a sequence" },
] as const;

export function PurgeDialog({ subject: given = "", ...props }: ActionDialogProps & { subject?: string }) {
  const [subject, setSubject] = useInputState(given);
  const [extent, setExtent] = useState<(typeof EXTENTS)[number]["value"]>("all");
  const [number, setNumber] = useInputState("");
  const action: ActionRequest = {
    type: "purge",
    address: props.resource.address,
    subject: subject.trim() || undefined,
    keep: extent === "keep" ? Number(number) : undefined,
    before: extent === "before" ? number.trim() : undefined,
  };
  return (
    <ActionDialog
      {...props}
      verb="Purge"
      action={action}
      lead="Nothing goes yet. The plan counts the messages, and says whether a snapshot can bring them back."
    >
      <TextInput
        {...UNCORRECTED}
        data-autofocus
        label="Subject"
        description="It may have wildcards. Left empty, every subject."
        classNames={{ input: "mono" }}
        value={subject}
        onChange={setSubject}
      />
      <Radios label="Which messages" options={EXTENTS} value={extent} onChange={setExtent} />
      {extent !== "all" && (
        <TextInput
          {...DIGITS}
          label={extent === "keep" ? "How many stay" : "The first sequence that stays"}
          value={number}
          onChange={setNumber}
        />
      )}
    </ActionDialog>
  );
}

const POSITIONS = [
  { value: "time", label: "A time" },
  { value: "sequence", label: "A sequence" },
  { value: "start", label: "The start" },
  { value: "end", label: "The end" },
] as const;

export function ResetDialog(props: ActionDialogProps) {
  const [position, setPosition] = useState<(typeof POSITIONS)[number]["value"]>("time");
  const [time, setTime] = useInputState("");
  const [sequence, setSequence] = useInputState("");
  const to = { time: instantOf(time), sequence: sequence.trim(), start: "start", end: "end" }[position];
  return (
    <ActionDialog
      {...props}
      verb="Reset"
      action={{ type: "reset", address: props.resource.address, to }}
      lead="Nothing moves yet. The plan counts the messages that it gets again, and those that it never gets."
    >
      <Radios label="Go on from" options={POSITIONS} value={position} onChange={setPosition} />
      {position === "time" && <TextInput {...TIME} label="Time" value={time} onChange={setTime} />}
      {position === "sequence" && (
        <TextInput {...DIGITS} label="Next sequence to deliver" value={sequence} onChange={setSequence} />
      )}
    </ActionDialog>
  );
}

const LENGTHS = [
  { value: "15m", label: "15 minutes" },
  { value: "1h", label: "An hour" },
  { value: "24h", label: "A day" },
  { value: "time", label: "Until a time" },
];

export function PauseDialog(props: ActionDialogProps) {
  const [length, setLength] = useState("1h");
  const [time, setTime] = useInputState("");
  const until = length === "time" ? instantOf(time) : length;
  return (
    <ActionDialog
      {...props}
      verb="Pause"
      action={{ type: "pause", address: props.resource.address, until }}
      lead="It delivers nothing meanwhile, and goes on by itself afterwards. Its stream's limits still apply."
    >
      <Radios label="For" options={LENGTHS} value={length} onChange={setLength} />
      {length === "time" && <TextInput {...TIME} label="Time" value={time} onChange={setTime} />}
    </ActionDialog>
  );
}

export function ResumeDialog(props: ActionDialogProps) {
  return (
    <ActionDialog
      {...props}
      verb="Resume"
      action={{ type: "resume", address: props.resource.address }}
      lead="It goes on from where it was paused."
    />
  );
}
