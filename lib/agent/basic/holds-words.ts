const wordsOf = (title: string): string[] =>
  title.toLowerCase().match(/\p{Script=Han}+|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu) ?? [];

/** Whole words, so that "art" is not in "Quarterly". Chinese has no gaps to tell them by. */
export function holdsWords(title: string, words: string): boolean {
  const held = wordsOf(title);
  return wordsOf(words).every((word) =>
    /\p{Script=Han}/u.test(word) ? title.includes(word) : held.includes(word),
  );
}
