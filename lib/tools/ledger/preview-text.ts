import type { Preview } from "../results";

/** A card as plain text, for the model, the terminal and exports. */
export function previewText({ title, fields, body }: Preview): string {
  const lines = fields.map(({ label, value, before, note }) => {
    return `${label}: ${before === undefined ? "" : `${before} → `}${value}${note ? ` (${note})` : ""}`;
  });
  return [title, ...lines, ...(body === undefined ? [] : [body])].join("\n");
}
