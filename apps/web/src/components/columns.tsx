// Columns that several tables have.
import { Link } from "@tanstack/react-router";
import { shortId } from "../lib/ids.ts";
import { type Column, rowLink } from "./row-table.tsx";
import { Time } from "./time.tsx";

/** The first column of a list of plans, runs or rollouts: the link to each one's page, and its note. */
export function idColumn<T extends { id: string | null; ref?: string | null }>(
  header: string,
  to: "/plans/$id" | "/runs/$id" | "/fleet/plans/$id" | "/rollouts/$id",
  nounOf: (item: T) => string = () => header,
): Column<T> {
  const cell = (item: T) => (
    <>
      <Link to={to} params={{ id: String(item.id) }} className={rowLink}>
        {nounOf(item)} <code>{shortId(String(item.id))}</code>
      </Link>
      {item.ref && <span className="muted truncate">{item.ref}</span>}
    </>
  );
  return { header, width: "2fr", cell };
}

export function timeColumn<T>(header: string, width: string, timeOf: (item: T) => string | null): Column<T> {
  function cell(item: T) {
    const at = timeOf(item);
    return at && <Time at={at} className="muted" />;
  }
  return { header, width, cell };
}

export function authorColumn(header: string): Column<{ createdAt: string; author: string }> {
  const cell = ({ createdAt, author }: { createdAt: string; author: string }) => (
    <span className="muted">
      <Time at={createdAt} /> by {author}
    </span>
  );
  return { header, width: "220px", cell };
}
