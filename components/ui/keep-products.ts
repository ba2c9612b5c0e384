interface Node {
  type: string;
  value?: string;
  children?: Node[];
}

const MARKS: Record<string, string> = { emphasis: "*", strong: "**" };

/** Markdown reads the stars of 2*3*4 as emphasis, and would show 234. */
function unwrap(parent: Node): void {
  if (!parent.children) return;
  parent.children = parent.children.flatMap((node, index, siblings) => {
    unwrap(node);
    const value = MARKS[node.type];
    const isArithmetic =
      /[\d)%]$/.test(siblings[index - 1]?.value ?? "") && /^[\d(]/.test(node.children?.[0]?.value ?? "");
    return value && isArithmetic
      ? [{ type: "text", value }, ...node.children!, { type: "text", value }]
      : node;
  });
}

export function remarkKeepProducts(): (tree: Node) => void {
  return unwrap;
}
