import type { Schemas } from "@headgate/client";
import { formatCount } from "@headgate/shared";
import { Link } from "@tanstack/react-router";
import { timeColumn } from "../../components/columns.tsx";
import { documentRoute } from "../../components/links.tsx";
import { type Column, RowTable, rowLink } from "../../components/row-table.tsx";
import { DeleteButton } from "../../editing/delete-button.tsx";

type Summary = Schemas["ManifestSummary"] & { usedBy?: string[] };

interface DocumentTableProps {
  /** With it they are that tenant's manifests, else blueprints. */
  slug?: string;
  /** Blueprints open in the version that this tenant follows. */
  followedBy?: string;
  items: readonly Summary[];
  onDelete?: false | ((name: string) => void);
}

export function DocumentTable({ slug = "", followedBy = slug, items, onDelete }: DocumentTableProps) {
  const noun = slug ? "Manifest" : "Blueprint";
  const columns: Column<Summary>[] = [
    {
      header: noun,
      width: "1fr",
      cell: ({ name, description }) => (
        <>
          <Link {...documentRoute(followedBy, `${noun.toLowerCase()}/${name}`)} className={rowLink}>
            {name}
          </Link>
          <span className="muted truncate">{description}</span>
        </>
      ),
    },
    { header: "Size", width: "130px", cell: ({ resourceCount }) => formatCount(resourceCount, "definition") },
    timeColumn("Saved", "130px", ({ updatedAt }) => updatedAt),
  ];
  if (!slug)
    columns.splice(1, 0, {
      header: "Used by",
      width: "130px",
      cell: ({ usedBy = [] }) => formatCount(usedBy.length, "tenant"),
    });
  if (onDelete)
    columns.push({
      header: "Delete",
      width: "40px",
      cell: ({ name }) => <DeleteButton name={name} onClick={() => onDelete(name)} />,
    });
  return <RowTable label={`${noun}s`} columns={columns} items={items} keyOf={({ name }) => name} />;
}
