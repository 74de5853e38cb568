import { Button, Group, NativeSelect, TextInput } from "@mantine/core";
import { useSearch } from "@tanstack/react-router";
import { useState } from "react";
import { Form, UNCORRECTED } from "../../components/form.tsx";
import { useSetSearch } from "../../lib/search.ts";
import { instantOf, TIME_ZONE } from "./plan-action.ts";

const STARTS = [
  { value: "newest", label: "The newest" },
  { value: "oldest", label: "The oldest" },
  { value: "seq", label: "A sequence" },
  { value: "time", label: "A time" },
];

/** The page's search parameters that say which messages to read. */
export function useMessageQuery() {
  const { seq, time, subject, order } = useSearch({ from: "/_app/tenants/$slug/resources/$kind/$name" });
  return { seq, time, subject, order: order === "oldest" || order === "newest" ? order : undefined } as const;
}

function localOf(instant = ""): string {
  const at = new Date(instant);
  return Number.isNaN(at.getTime())
    ? ""
    : new Date(at.getTime() - at.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}

/** A bucket starts by its keys' names. Any other start lists their revisions. */
export function MessageFilters({ isBucket }: { isBucket: boolean }) {
  const { seq, time, subject, order } = useMessageQuery();
  const setSearch = useSetSearch();
  const usual = isBucket ? "names" : "newest";
  const [start, setStart] = useState(seq ? "seq" : time ? "time" : (order ?? usual));

  function submit(form: HTMLFormElement) {
    const typed = (name: string) => String(new FormData(form).get(name) ?? "").trim() || undefined;
    const local = typed("time");
    const isOrder = start !== usual && (start === "newest" || start === "oldest");
    setSearch({
      subject: typed("subject"),
      seq: typed("seq"),
      time: local && instantOf(local),
      order: isOrder ? start : undefined,
    });
  }

  return (
    <Form aria-label="Find messages" onSubmit={submit}>
      <Group align="flex-end" gap={8}>
        <NativeSelect
          label="Start at"
          data={isBucket ? [{ value: "names", label: "The first name" }, ...STARTS] : STARTS}
          value={start}
          onChange={({ currentTarget }) => setStart(currentTarget.value)}
        />
        {start === "seq" && (
          <TextInput {...UNCORRECTED} name="seq" label="Sequence" inputMode="numeric" w={140} defaultValue={seq} />
        )}
        {start === "time" && (
          <TextInput
            name="time"
            type="datetime-local"
            step={1}
            label={`Time, in ${TIME_ZONE}`}
            defaultValue={localOf(time)}
          />
        )}
        {start !== "names" && (
          <TextInput
            {...UNCORRECTED}
            name="subject"
            label="Subject"
            placeholder="Any; wildcards work"
            classNames={{ input: "mono" }}
            flex={1}
            miw={180}
            maw={340}
            defaultValue={subject}
          />
        )}
        <Button type="submit" variant="default">
          Show
        </Button>
      </Group>
    </Form>
  );
}
