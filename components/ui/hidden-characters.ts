// The first alternative is a whole emoji, whose joiners and selectors are there for a visible reason.
const EMOJI_OR_HIDDEN =
  /\p{Extended_Pictographic}\p{Emoji_Modifier}?\uFE0F?(?:\u200D\p{Extended_Pictographic}\p{Emoji_Modifier}?\uFE0F?)*|[\d#*]\uFE0F\u20E3|(?![\t\n]|\r\n)([\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}])/gu;

/** Each invisible or direction-changing character in a text. */
export function hiddenIn(text: string): RegExpExecArray[] {
  return [...text.matchAll(EMOJI_OR_HIDDEN)].filter((match) => match[1]);
}

export function codeOf(character: string): string {
  return `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}`;
}
