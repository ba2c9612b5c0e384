import { convert } from "html-to-text";
import { markdownToHtml } from "@/lib/office/reports/render/markdown";

/** A model's Markdown for a notice, which is shown, mailed and pushed as plain text. */
export function plainText(markdown: string): string {
  const options = { leadingLineBreaks: 2, trailingLineBreaks: 1, uppercase: false };
  return convert(markdownToHtml(markdown, 2), {
    wordwrap: false,
    selectors: [
      ...[2, 3, 4, 5, 6].map((level) => ({ selector: `h${level}`, options })),
      { selector: "a", options: { ignoreHref: true } },
      { selector: "ul", options: { itemPrefix: "- " } },
      { selector: "table", format: "dataTable", options: { uppercaseHeaderCells: false } },
    ],
  });
}
