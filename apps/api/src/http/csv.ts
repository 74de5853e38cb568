import { stringify } from "csv-stringify/sync";

export const CSV_TYPE = "text/csv; charset=utf-8";

/** A cell that starts like a formula gets a quote in front. */
const OPTIONS = { record_delimiter: "windows", quoted_match: /[\r\n;\t]/, escape_formulas: true };

/** With the mark that makes Excel read UTF-8. */
export const csvHead = (columns: readonly string[]) => stringify([columns], { ...OPTIONS, bom: true });

export const csvRows = (rows: unknown[][]) => stringify(rows, OPTIONS);
