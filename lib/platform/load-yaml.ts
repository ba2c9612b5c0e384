import type Yaml from "yaml";

/** On demand, since most starts need none. The bundle gives such a CommonJS package only its default export. */
export async function loadYaml(): Promise<typeof Yaml> {
  return (await import("yaml")).default;
}
