import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import styles from "./tag.module.css";

export type Tone = "neutral" | "info" | "success" | "warning" | "danger" | "accent";

interface TagProps {
  tone?: Tone;
  icon?: LucideIcon;
  /** A coloured icon beside ordinary text, for columns where every row has one. */
  plain?: boolean;
  spin?: boolean;
  title?: string;
  /** In place of children, so that a `Look` can be spread. */
  label?: string;
  children?: ReactNode;
}

export function Tag({ tone = "neutral", icon: Icon, plain, spin, title, label, children = label }: TagProps) {
  return (
    <span className={plain ? styles.plain : styles.tag} data-tone={tone} title={title}>
      {Icon && <Icon size={plain ? 14 : 12} strokeWidth={2.2} className={spin ? "spin" : undefined} />}
      <span className="truncate">{children}</span>
    </span>
  );
}
