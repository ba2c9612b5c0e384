/**
 * A cautious count with no tokeniser: 3.5 characters of English to a token, and one for each Chinese character.
 * The bytes beyond one a character tell how much is not ASCII.
 */
export function estimateTokens(text: string): number {
  const wide = (Buffer.byteLength(text) - text.length) / 2;
  return Math.ceil((text.length - wide) / 3.5 + wide);
}
