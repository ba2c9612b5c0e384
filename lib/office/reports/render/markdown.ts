// A section's Markdown as HTML that can run nothing and load nothing.
import type { Element, ElementContent, Parent, Root, Text } from "hast";
import { toHtml } from "hast-util-to-html";
import type { FootnoteDefinition, Nodes, Root as Markdown } from "mdast";
import remarkParse from "remark-parse";
import remarkRehype from "remark-rehype";
import { unified } from "unified";
import { MARKDOWN_PLUGINS, safeLink } from "@/lib/platform/markdown";

/** Parsing takes time with the square of the depth. */
const DEEPLY_NESTED = /^(?:[ \t]*(?:>|(?:[-*+]|\d+[.)])[ \t])){50}/m;

const plain = (value: string): Text => ({ type: "text", value });
const element = (
  tagName: string,
  properties: Element["properties"],
  children: ElementContent[],
): Element => ({
  ...{ type: "element", tagName, properties, children },
});

export function escape(text: string): string {
  return toHtml(plain(text));
}

/** Raw HTML stays text. A footnote stays where it was written, since each section is rendered apart. */
function asText(node: Nodes, parent?: Nodes): Nodes {
  const markOf = ({ label }: Pick<FootnoteDefinition, "label">) => ({
    type: "text" as const,
    value: `[${label}]`,
  });
  if (node.type === "footnoteReference") return markOf(node);
  if (node.type === "html") {
    const text = { type: "text" as const, value: node.value };
    return /^(root|blockquote|listItem|footnoteDefinition)$/.test(parent!.type)
      ? { type: "paragraph", children: [text] }
      : text;
  }
  if (!("children" in node)) return node;
  const children = node.children.map((child) => asText(child, node));
  if (node.type !== "footnoteDefinition") return { ...node, children } as Nodes;
  if (children[0]?.type === "paragraph")
    children[0].children.unshift(markOf(node), { type: "text", value: " " });
  return { type: "blockquote", children } as Nodes;
}

function tame(node: ElementContent, headingShift: number): ElementContent[] {
  if (node.type !== "element") return [node];
  const { tagName, properties } = node;
  const children = node.children.flatMap((child) => tame(child, headingShift));
  if (tagName === "img") return properties.alt ? [plain(`[${properties.alt}]`)] : [];
  if (tagName === "input") return [plain(properties.checked ? "☑" : "☐")];
  if (tagName === "table")
    return [element("div", { className: ["wide"], tabIndex: 0 }, [{ ...node, children }])];
  if (/^h\d$/.test(tagName))
    return [element(`h${Math.min(6, Math.max(2, Number(tagName[1]) + headingShift))}`, {}, children)];
  if (tagName !== "a") return [{ ...node, children }];
  const link = safeLink(String(properties.href), children.length === 1 && (children[0] as Text).value);
  if (!link) return children;
  const anchor = element(
    "a",
    { href: link.href, target: "_blank", rel: ["noopener", "noreferrer"] },
    children,
  );
  return link.leadsTo ? [anchor, plain(` (${link.leadsTo})`)] : [anchor];
}

const reader = unified()
  .use(remarkParse)
  .use(MARKDOWN_PLUGINS)
  .use(() => (tree: Markdown) => asText(tree) as Markdown)
  .use(remarkRehype);

/** Its largest headings come out at `level`. */
export function markdownToHtml(text: string, level: number): string {
  const unread = `<pre>${escape(text)}</pre>`;
  if (DEEPLY_NESTED.test(text)) return unread;
  try {
    const tree = reader.parse(text);
    const depths = tree.children.flatMap((node) => (node.type === "heading" ? node.depth : []));
    const { children } = reader.runSync(tree) as Parent;
    const shift = level - (depths.sort()[0] ?? 1);
    const tamed = (children as ElementContent[]).flatMap((node) => tame(node, shift));
    return toHtml({ type: "root", children: tamed } satisfies Root);
  } catch (error) {
    // Nested more deeply than the stack allows.
    if (error instanceof RangeError) return unread;
    throw error;
  }
}
