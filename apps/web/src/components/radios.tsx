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
      <Layout mt={8} gap="8px 20px">
        {options.map((option) => (
          <Radio key={option.label} {...option} value={String(option.value)} />
        ))}
      </Layout>
    </Radio.Group>
  );
}
