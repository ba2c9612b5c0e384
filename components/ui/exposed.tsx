import type { ReactNode } from "react";
import { codeOf, hiddenIn } from "./hidden-characters";

export function hasHiddenCharacters(text: string): boolean {
  return hiddenIn(text).length > 0;
}

/** Text with each invisible or direction-changing character replaced by its code, so that what is read is what is sent. */
export function Exposed({ text }: { text: string }): ReactNode {
  const pieces: ReactNode[] = [];
  let end = 0;
  for (const { 0: character, index } of hiddenIn(text)) {
    pieces.push(
      text.slice(end, index),
      <span key={index} className="mx-px rounded bg-warn/10 px-1 font-mono text-xs text-warn">
        {codeOf(character)}
      </span>,
    );
    end = index + character.length;
  }
  return [...pieces, text.slice(end)];
}
