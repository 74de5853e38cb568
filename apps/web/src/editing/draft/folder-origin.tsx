import type { DocumentRef } from "@headgate/client";
import { Box } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { FolderGit2 } from "lucide-react";
import { Callout } from "../../components/states.tsx";
import { Time } from "../../components/time.tsx";
import { api, unwrap } from "../../lib/api.ts";

/** Tells whoever edits a document that a folder is its source. */
export function FolderOrigin({ document, slug }: DocumentRef) {
  const { data: origin } = useQuery({
    queryKey: ["folder", slug],
    queryFn: () => unwrap(api.GET("/folder/origins", { params: { query: { tenant: slug } } })),
    select: ({ items }) => items.find((each) => each.document === document),
  });
  if (!origin) return null;
  return (
    <Box mb="md">
      <Callout icon={FolderGit2} title="It comes from a folder">
        <code>{origin.path}</code> was applied <Time at={origin.appliedAt} />
        {origin.ref && (
          <>
            , at <code>{origin.ref}</code>
          </>
        )}
        . Put a change from here into that file too, or the folder's next apply stops and asks to overwrite it.
      </Callout>
    </Box>
  );
}
