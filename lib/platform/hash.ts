import { hash } from "node:crypto";

/** A hash of a JSON value that does not depend on the order of its keys. */
export function hashOf(value: unknown): string {
  const json = JSON.stringify(value, (_key, item: unknown) =>
    item && typeof item === "object" && !Array.isArray(item)
      ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)))
      : item,
  );
  return hash("sha256", json, "base64url");
}
