import { ActionIcon, Menu } from "@mantine/core";
import { Ellipsis, type LucideIcon } from "lucide-react";
import { useRef } from "react";

export interface MenuAction {
  label: string;
  icon: LucideIcon;
  danger?: boolean;
  run(): unknown;
}

/** The props of a menu inside a panel, which would cut any other off. */
export const IN_PANEL = { withinPortal: false, floatingStrategy: "fixed" } as const;

/** What can be done to `name`. */
export function RowMenu({ name, actions, large }: { name: string; actions: (MenuAction | false)[]; large?: boolean }) {
  const button = useRef<HTMLButtonElement>(null);
  return (
    <Menu {...IN_PANEL}>
      <Menu.Target>
        <ActionIcon
          ref={button}
          variant={large ? "default" : "subtle"}
          size={large ? 36 : undefined}
          aria-label={`Actions for ${name}`}
        >
          <Ellipsis size={16} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        {actions
          .filter((action) => action !== false)
          .map(({ label, icon: Icon, danger, run }) => (
            <Menu.Item
              key={label}
              c={danger ? "red" : undefined}
              leftSection={<Icon size={15} />}
              onClick={() => {
                // A dialog gives the focus back to where it was, and this item is about to go.
                button.current?.focus();
                run();
              }}
            >
              {label}
            </Menu.Item>
          ))}
      </Menu.Dropdown>
    </Menu>
  );
}
