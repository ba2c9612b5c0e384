const HIDDEN = "[hidden]";
/** A shorter encoded form would be found in any text. */
const SHORTEST_FORM = 6;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };
// Percent signs, JSON and HTML, also nested; the breaks in wrapped base64; the gaps of UTF-16 read as bytes.
const ESCAPE =
  /(?:%(?:25){0,3}|\\{1,8}(?:u00|x))([\da-f]{2})|&#(x[\da-f]{1,4}|\d{1,4});|&(amp|lt|gt|quot|apos);|(\+)|\\{1,8}[rn]?|[\0\r\n]/gi;

/** The text with its escapes undone, and the way from a position in that back to one in the text. */
function unescape(text: string): { plain: string; originOf: (index: number) => number } {
  const marks: [index: number, lost: number][] = [];
  let lost = 0;
  const plain = text.replace(
    ESCAPE,
    (whole, hex?: string, number?: string, entity?: string, plus?: string, at = 0) => {
      const code = hex ? parseInt(hex, 16) : number && Number(`0${number}`);
      const meant = code ? String.fromCharCode(code) : (plus ?? ENTITIES[entity?.toLowerCase() ?? ""] ?? "");
      // A form writes a space as a plus, so the two count as one.
      const kept = meant.replace("+", " ").replace(/[\\\r\n]/, "");
      lost += whole.length - kept.length;
      marks.push([(at as number) + whole.length - lost, lost]);
      return kept;
    },
  );
  let passed = 0;
  const originOf = (index: number) => {
    while (passed < marks.length && marks[passed]![0] <= index) passed++;
    return index + (marks[passed - 1]?.[1] ?? 0);
  };
  return { plain, originOf };
}

/** Inside longer base64, a secret is spelt in one of three ways, by where it starts. */
function formsOf(secret: string): string[] {
  const bytes = Buffer.from(secret);
  const inside = [0, 1, 2].map((skip) => bytes.subarray(skip, bytes.length - ((bytes.length - skip) % 3)));
  const encoded = [bytes, ...inside].flatMap((part) => [part.toString("base64"), part.toString("base64url")]);
  return [secret, ...[...encoded, bytes.toString("hex")].filter(({ length }) => length >= SHORTEST_FORM)];
}

export type Redact = (text: string) => string;

/** Takes secrets out of what another server says, in the encodings that an echo usually has. */
export function redactor(secrets: (string | undefined)[]): Redact {
  const forms = secrets
    .flatMap((secret) => (secret ? formsOf(secret) : []))
    .map((form) => unescape(form).plain);
  const sources = [...new Set(forms.filter(Boolean))]
    .sort((a, b) => b.length - a.length)
    .map((form) => form.replace(/[^\w]/g, "\\$&"));
  if (sources.length === 0) return (text) => text;
  const anyForm = new RegExp(sources.join("|"), "gi");
  return (text) => {
    // Undoing escapes could eat the start of a secret that follows a backslash or a percent sign.
    const rest = text.replace(anyForm, HIDDEN);
    const { plain, originOf } = unescape(rest);
    let [kept, end] = ["", 0];
    for (const { 0: found, index } of plain.matchAll(anyForm)) {
      kept += rest.slice(end, originOf(index)) + HIDDEN;
      end = originOf(index + found.length);
    }
    return kept + rest.slice(end);
  };
}
