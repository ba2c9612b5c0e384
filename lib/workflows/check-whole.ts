import type { ToolContext } from "@/lib/tools/define";
import type { Registry } from "@/lib/tools/registry";
import { Called } from "./language/called";
import { checkDefinition, type Written } from "./language/check";
import { bundle } from "./library";

/** Checks a workflow by itself, and then with those that it calls. `id` is the saved one that it would replace. */
export async function checkWhole(
  owner: Pick<ToolContext, "db" | "user">,
  registry: Registry,
  written: Written,
  id: string | null,
): Promise<ReturnType<typeof checkDefinition>> {
  const checked = checkDefinition(written, registry, owner.user);
  const { called } = await bundle(owner, { id, definition: checked.definition, outsideText: false });
  if (called.length > 0) checkDefinition(written, registry, owner.user, new Called(registry, called));
  return checked;
}
