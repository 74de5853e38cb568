import { ActionIcon, useMantineColorScheme } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { Check, CircleUser, LogOut, Monitor, Moon, Sun } from "lucide-react";
import { ProblemAlert } from "../components/states.tsx";
import { useSession, useSignOut } from "../lib/session.ts";
import styles from "./account-menu.module.css";

const SCHEMES = [
  { scheme: "auto", label: "System theme", icon: Monitor },
  { scheme: "light", label: "Light theme", icon: Sun },
  { scheme: "dark", label: "Dark theme", icon: Moon },
] as const;

/** The browser's own popover, since Mantine's menu would add its script to every first load. */
export function AccountMenu() {
  const session = useSession();
  const signOut = useSignOut();
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  return (
    <>
      <ActionIcon variant="subtle" size="lg" aria-label="Account and theme" popoverTarget="account">
        <CircleUser size={20} strokeWidth={1.6} />
      </ActionIcon>
      <div id="account" popover="auto" className={styles.menu}>
        <p>
          <strong>{session?.name}</strong>
          <small>
            {session?.role} for {session?.tenants ? "some tenants" : "all tenants"} · Headgate {session?.version}
          </small>
        </p>
        <Link to="/account" onClick={({ currentTarget }) => currentTarget.parentElement?.hidePopover()}>
          <CircleUser size={15} />
          Your account
        </Link>
        <hr />
        {SCHEMES.map(({ scheme, label, icon: Icon }) => (
          <button
            key={scheme}
            type="button"
            aria-pressed={scheme === colorScheme}
            onClick={() => setColorScheme(scheme)}
          >
            <Icon size={15} />
            <span>{label}</span>
            {scheme === colorScheme && <Check size={15} />}
          </button>
        ))}
        <hr />
        <button type="button" onClick={() => signOut.mutate()}>
          <LogOut size={15} /> Sign out
        </button>
        <ProblemAlert error={signOut.error} />
      </div>
    </>
  );
}
