// A first draft of a workflow, from the calls that a chat made.
import type { Text } from "@/lib/platform/i18n";
import type { Step } from "./language/definition";
import { escapeReferences, mapStrings, writeReference } from "./language/references";
import { nameStep } from "./language/step-name";

export interface MadeCall {
  tool: string;
  input: Record<string, unknown>;
  result: unknown;
}

/** The fields of a result by which a later call names the thing. */
const HANDLES = /^(id|dataset|path|\w+_id)$/;

/** Each handle in a result, with its path. One inside a list has none, since next time another item may stand there. */
function* handlesIn(value: unknown, path: string[] | null, key = ""): Generator<[string, string[] | null]> {
  if (typeof value === "string" && HANDLES.test(key)) yield [value, path];
  if (!value || typeof value !== "object") return;
  for (const [name, item] of Object.entries(value))
    yield* handlesIn(item, path && !Array.isArray(value) ? [...path, name] : null, name);
}

export function stepsFrom(calls: MadeCall[]): { steps: Step[]; remarks: Text[] } {
  const names = calls.map((_call, index) => `step${index + 1}`);
  const reserved = new Set(["inputs", "run", ...names]);
  const known = new Map<string, string | null>();
  const remarks: Text[] = [];

  const steps = calls.map(({ tool, input, result }, index): Step => {
    let isPinned = false;
    const linked = mapStrings(input, (text) => {
      isPinned ||= known.get(text) === null;
      return known.get(text) ?? escapeReferences(text, reserved);
    });
    if (isPinned) {
      const place = nameStep(String(index + 1), tool);
      remarks.push({
        en: `${place.en}it names one item that an earlier step found, and would use that same item at every run.`,
        zh: `${place.zh}它指定了前面某一步找到的一项，每次运行都会使用这同一项。`,
      });
    }
    for (const [handle, path] of handlesIn(result, []))
      if (path || !known.has(handle)) known.set(handle, path && writeReference(names[index]!, path));
    return { tool, as: names[index], input: linked as Step["input"] };
  });
  return { steps, remarks };
}
