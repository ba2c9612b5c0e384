interface Node {
  type: string;
  children?: Node[];
  position?: { start: { offset?: number }; end: { offset?: number } };
  data?: object;
}

const HOLDS_WORDS = ["paragraph", "heading", "tableCell"];

/** Marks the blocks that a range of the source touches. Cutting the source there instead would break its lists and tables. */
export function remarkHighlight(from: number, to: number): () => (tree: Node) => void {
  function visit(node: Node): void {
    const { start, end } = node.position ?? {};
    if ((end?.offset ?? 0) <= from || (start?.offset ?? to) >= to) return;
    if (node.type === "code") node.data = { hName: "mark" };
    else if (!HOLDS_WORDS.includes(node.type)) node.children?.forEach(visit);
    else node.children = [{ type: "emphasis", data: { hName: "mark" }, children: node.children }];
  }
  return () => visit;
}
