// How Markdown is read, in chat and in reports alike. The browser imports this file.
import remarkBreaks from "remark-breaks";
import remarkCjkFriendly from "remark-cjk-friendly";
import remarkGfm from "remark-gfm";
import type { PluggableList } from "unified";

interface Node {
  type: string;
  value?: string;
  children?: Node[];
}

const MARKS: Record<string, string> = { emphasis: "*", strong: "**" };

/** Markdown reads the stars of 2*3*4 as emphasis, and would show 234. */
function keepProducts(parent: Node): void {
  if (!parent.children) return;
  parent.children = parent.children.flatMap((node, index, siblings) => {
    keepProducts(node);
    const value = MARKS[node.type];
    const isArithmetic =
      /[\d)%]$/.test(siblings[index - 1]?.value ?? "") && /^[\d(]/.test(node.children?.[0]?.value ?? "");
    return value && isArithmetic
      ? [{ type: "text", value }, ...node.children!, { type: "text", value }]
      : node;
  });
}

const remarkKeepProducts = (): typeof keepProducts => keepProducts;

export const MARKDOWN_PLUGINS: PluggableList = [
  // One tilde is a range, as in 3~5.
  [remarkGfm, { singleTilde: false }],
  remarkCjkFriendly,
  remarkBreaks,
  remarkKeepProducts,
];

/** Only web and mail addresses are links at all. A link's text can say anything, so `leadsTo` is shown after it. */
export function safeLink(href: string, text: unknown): { href: string; leadsTo: string | null } | null {
  if (!/^(https?:\/\/|mailto:)/i.test(href) || !URL.canParse(href)) return null;
  const url = new URL(href);
  const isItsOwnAddress = (text === href && href.startsWith(`${url.origin}/`)) || href === `mailto:${text}`;
  return { href: url.href, leadsTo: isItsOwnAddress ? null : url.host || url.pathname };
}
