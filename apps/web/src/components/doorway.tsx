import { Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { Logo } from "./logo.tsx";
import { useDocumentTitle } from "./page.tsx";

/** A page for someone who is not signed in yet. */
export function Doorway({ title, lead, children }: { title: string; lead: string; children: ReactNode }) {
  useDocumentTitle(title.replace(/ to Headgate$/, ""));
  return (
    <Stack component="main" maw={400} mx="auto" px="md" pt="16vh" pb="xl" gap="lg">
      <Stack align="center" gap={4}>
        <Logo size={44} />
        <Title mt="sm" lts="-0.022em">
          {title}
        </Title>
        <Text c="dimmed" ta="center" style={{ textWrap: "balance" }}>
          {lead}
        </Text>
      </Stack>
      {children}
    </Stack>
  );
}
