import type { ReactNode } from "react";
import { CopyButton } from "../chat/copy-button";

export function CodeBlock({ text }: { text: string }): ReactNode {
  return (
    <div className="flex items-start rounded-md border border-line bg-panel p-1">
      <pre className="min-w-0 flex-1 px-2 py-1.5 text-xs leading-5 whitespace-pre-wrap wrap-anywhere">
        {text}
      </pre>
      <CopyButton text={text} />
    </div>
  );
}
