import { Radio } from "@mantine/core";
import type { LucideIcon } from "lucide-react";
import styles from "./choice-cards.module.css";

export interface Card {
  label: string;
  help: string;
  icon: LucideIcon;
}

interface ChoiceCardsProps<Key extends string> {
  label: string;
  cards: Partial<Record<Key, Card>>;
  value: Key;
  onChange(key: Key): void;
}

export function ChoiceCards<Key extends string>({ label, cards, value, onChange }: ChoiceCardsProps<Key>) {
  return (
    <Radio.Group label={label} value={value} onChange={(key) => onChange(key as Key)}>
      <div className={styles.cards}>
        {Object.entries(cards as Record<string, Card>).map(([key, { label, help, icon: Icon }]) => (
          // biome-ignore lint/a11y/noLabelWithoutControl: Radio is its input
          <label key={key} className={styles.card}>
            <Icon size={17} strokeWidth={1.8} />
            <span>
              <strong>{label}</strong>
              <small>{help}</small>
            </span>
            <Radio value={key} size="xs" aria-label={label} aria-description={help} />
          </label>
        ))}
      </div>
    </Radio.Group>
  );
}
