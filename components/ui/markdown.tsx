"use client";

import { findAndReplace } from "mdast-util-find-and-replace";
import { type ComponentType, memo, type ReactNode, useMemo } from "react";
import ReactMarkdown, { type Components, type Options } from "react-markdown";
import { useTranslations } from "use-intl";
import { CITATION, marksIn } from "@/lib/office/files/citations";
import { MARKDOWN_PLUGINS, safeLink } from "@/lib/platform/markdown";

function SafeLink({ href = "", children }: { href?: string; children?: ReactNode }): ReactNode {
  const link = safeLink(href, children);
  if (!link) return children;
  return (
    <>
      <a
        href={link.href}
        title={link.href}
        target="_blank"
        rel="noopener noreferrer nofollow"
        className="link"
      >
        {children}
      </a>
      {link.leadsTo && <span className="text-xs text-muted"> ({link.leadsTo})</span>}
    </>
  );
}

/** Loading an image would tell its host whatever the model had put in the address. */
function UnloadedImage({ alt }: { alt?: string }): ReactNode {
  const t = useTranslations("chat");
  return <span className="text-muted">[{[t("image"), alt].filter(Boolean).join(": ")}]</span>;
}

const COMPONENTS: Components = {
  a: SafeLink,
  img: UnloadedImage,
  pre: ({ children }) => <pre tabIndex={0}>{children}</pre>,
  table: ({ children }) => (
    <div className="overflow-x-auto" tabIndex={0}>
      <table>{children}</table>
    </div>
  ),
};

function remarkCitations() {
  const toNodes = (found: string) =>
    marksIn(found).map((mark) => ({
      type: "emphasis" as const,
      children: [],
      data: { hName: "cite", hProperties: { title: mark } },
    }));
  return (tree: Parameters<typeof findAndReplace>[0]) =>
    findAndReplace(tree, [new RegExp(CITATION), toNodes], { ignore: "link" });
}

interface Props {
  text: string;
  isStreaming?: boolean;
  /** Draws a passage's mark. Without it, marks stay text. */
  Citation?: ComponentType<{ mark: string }>;
  /** A further remark plugin. */
  plugin?: NonNullable<Options["remarkPlugins"]>[number];
}

const Block = memo(function Block({ text, Citation, plugin }: Props) {
  const components = useMemo<Components>(
    () => ({ ...COMPONENTS, cite: Citation && (({ title }) => <Citation mark={title!} />) }),
    [Citation],
  );
  return (
    <ReactMarkdown
      remarkPlugins={[
        ...MARKDOWN_PLUGINS,
        ...(Citation ? [remarkCitations] : []),
        ...(plugin ? [plugin] : []),
      ]}
      components={components}
    >
      {text}
    </ReactMarkdown>
  );
});

/** Splits at blank lines that are outside code and not inside an indented item. */
function toBlocks(text: string): string[] {
  const blocks: string[] = [];
  let isInCode = false;
  for (const piece of text.split(/(?<=\n\n)(?=\S)/)) {
    if (isInCode) blocks[blocks.length - 1] += piece;
    else blocks.push(piece);
    if ((piece.match(/^\s*(```|~~~)/gm)?.length ?? 0) % 2) isInCode = !isInCode;
  }
  return blocks;
}

/** Raw HTML stays text. While a reply streams, only its last block is parsed again. */
export function Markdown({ text, isStreaming = false, ...rest }: Props): ReactNode {
  return (
    <div className="prose">
      {(isStreaming ? toBlocks(text) : [text]).map((block, index) => (
        <Block key={index} text={block} {...rest} />
      ))}
    </div>
  );
}
