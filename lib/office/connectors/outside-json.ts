import { storable } from "@/lib/platform/validate";

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?\d[\d.eE+-]*/gs;

/** An id past 2^53 would come out as another id. */
function quoteIfInexact(token: string): string {
  return /^-?\d{16,}$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token;
}

/** The value, if the text is JSON that can be stored, and otherwise the text. `clean` sees every string in it. */
export function jsonOrText(text: string, clean: (text: string) => string = storable): unknown {
  try {
    return JSON.parse(text.replace(STRING_OR_NUMBER, quoteIfInexact), (_key, value: unknown) =>
      typeof value === "string" ? clean(value) : value,
    );
  } catch {
    return clean(text);
  }
}

export function asText(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}
