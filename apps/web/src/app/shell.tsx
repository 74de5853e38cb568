import { useFocusReturn, useHotkeys, useOs } from "@mantine/hooks";
import { Link, Outlet, useLocation } from "@tanstack/react-router";
import { Search } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { Logo } from "../components/logo.tsx";
import { reveal } from "../components/tabbed-head.tsx";
import { Tag } from "../components/tag.tsx";
import { allows, useSession } from "../lib/session.ts";
import { AccountMenu } from "./account-menu.tsx";
import { currentOf, pages } from "./destinations.ts";
import styles from "./shell.module.css";
import { StandbyNotice } from "./standby-notice.tsx";

const Palette = lazy(() => import("./palette.tsx"));

export function Shell() {
  const session = useSession();
  const current = currentOf(pages, useLocation({ select: ({ pathname }) => pathname }));
  const [paletteOpen, setPaletteOpen] = useState(false);
  const modifier = useOs() === "macos" ? "⌘" : "Ctrl";
  useFocusReturn({ opened: paletteOpen });
  useHotkeys([["mod+K", () => setPaletteOpen((open) => !open)]], [], true);

  return (
    <>
      <header className={styles.bar}>
        <a href="#main" className={styles.skip}>
          Skip to content
        </a>
        <div className={styles.inner}>
          <Link to="/" className={styles.brand} activeOptions={{ exact: true }}>
            <Logo /> Headgate
          </Link>
          {session?.sample && (
            <Tag
              tone="accent"
              title="Made-up tenants on a local NATS server, apart from any real data."
              label="Sample"
            />
          )}
          <nav aria-label="Main" className={styles.pages}>
            {pages
              .filter(({ role }) => !role || allows(session, role))
              .map((page) => (
                <Link
                  key={page.to}
                  ref={page === current ? reveal : undefined}
                  to={page.to}
                  data-current={page === current || undefined}
                >
                  {page.label}
                </Link>
              ))}
          </nav>
          <button type="button" className={styles.search} aria-label="Go to…" onClick={() => setPaletteOpen(true)}>
            <Search size={15} />
            <span>Go to…</span>
            <kbd aria-hidden>{modifier} K</kbd>
          </button>
          <AccountMenu />
        </div>
      </header>
      <main id="main" tabIndex={-1} className={styles.main}>
        <StandbyNotice />
        <Outlet />
      </main>
      <Suspense>{paletteOpen && <Palette onClose={() => setPaletteOpen(false)} />}</Suspense>
    </>
  );
}
