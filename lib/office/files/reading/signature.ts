const SIGNATURES = [
  ["zip", /^PK\x03\x04/],
  ["compound", /^\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1/],
  ["pdf", /^%PDF-\d/],
  ["rtf", /^\{\\rtf/],
  ["image", /^(\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*)/s],
] as const;

/** What a file's first bytes say that it is. */
export function signatureOf(bytes: Buffer): (typeof SIGNATURES)[number][0] | undefined {
  const start = bytes.toString("latin1", 0, 12);
  return SIGNATURES.find(([, pattern]) => pattern.test(start))?.[0];
}
