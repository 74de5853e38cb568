import { Group, Radio, Stack } from "@mantine/core";

interface RadiosProps<V> {
  label: string;
  value: V;
  onChange(value: V): void;
  options: readonly { value: V; label: string; description?: string }[];
}

/** One of a few choices. Those with descriptions stand below each other. */
export function Radios<V>({ label, value, onChange, options }: RadiosProps<V>) {
  const Layout = options[0]?.description ? Stack : Group;
  const choose = (text: string) => onChange(options.find((option) => String(option.value) === text)?.value as V);
  return (
    <Radio.Group label={label} value={String(value)} onChange={choose}>
      <Layout mt={8} gap="10px 20px">
        {options.map((option) => (
          <Radio key={option.label} {...option} value={String(option.value)} styles={{ description: { margin: 0 } }} />
        ))}
      </Layout>
    </Radio.Group>
  );
}

type AllOrSomeProps = Record<"label" | "all" | "some", string> & { value: unknown; onChange(to: [] | null): void };

/** "All", which is null, is a choice of its own, so that emptying a list never widens anything. */
export function AllOrSome({ label, all, some, value, onChange }: AllOrSomeProps) {
  const options = [
    { value: true, label: all },
    { value: false, label: some },
  ];
  return <Radios label={label} options={options} value={!value} onChange={(isAll) => onChange(isAll ? null : [])} />;
}
