import type { ReactNode } from "react";

// The first alternative is a whole emoji, whose joiners and selectors are there for a visible reason.
const EMOJI_OR_HIDDEN =
  /\p{Extended_Pictographic}\p{Emoji_Modifier}?\uFE0F?(?:\u200D\p{Extended_Pictographic}\p{Emoji_Modifier}?\uFE0F?)*|[\d#*]\uFE0F\u20E3|(?![\t\n]|\r\n)([\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}])/gu;

function hiddenIn(text: string): RegExpExecArray[] {
  return [...text.matchAll(EMOJI_OR_HIDDEN)].filter((match) => match[1]);
}

export function hasHiddenCharacters(text: string): boolean {
  return hiddenIn(text).length > 0;
}

/** Text with each invisible or direction-changing character replaced by its code, so that what is read is what is sent. */
export function Exposed({ text }: { text: string }): ReactNode {
  const pieces: ReactNode[] = [];
  let end = 0;
  for (const { 0: character, index } of hiddenIn(text)) {
    const code = character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0");
    pieces.push(
      text.slice(end, index),
      <span
        key={index}
        className="mx-px rounded bg-warn/10 px-1 font-mono text-xs text-warn"
      >{`U+${code}`}</span>,
    );
    end = index + character.length;
  }
  return [...pieces, text.slice(end)];
}
