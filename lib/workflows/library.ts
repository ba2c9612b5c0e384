// Finds a user's workflows, and gathers one with those that it calls.
import type { Workflow } from "@/lib/platform/db/generated/client";
import { AppError, invalid } from "@/lib/platform/errors";
import { quote } from "@/lib/platform/i18n";
import type { Choice, ToolContext } from "@/lib/tools/define";
import { calledBy, type Definition, keyOf } from "./language/definition";
import { TOO_MUCH } from "./language/limit-errors";
import { MOST_CALLS, MOST_LEVELS } from "./language/limits";
import { findTemplate, templatesIn } from "./templates";

type Owner = Pick<ToolContext, "db" | "user">;

/** A workflow's row. A template that has not been saved has no id. */
export interface Found {
  id: string | null;
  definition: Definition;
  version: number;
  outsideText: boolean;
}
export type Saved = Found & { id: string };

/** A workflow with every one that it calls, by `keyOf` their names. */
export interface Bundle {
  main: Definition;
  called: [key: string, definition: Definition][];
  outsideText: boolean;
}

export function toSaved({ id, definition, version, outsideText }: Workflow): Saved {
  return { id, version, outsideText, definition: definition as unknown as Definition };
}

export async function savedWorkflows({ db, user }: Owner): Promise<Saved[]> {
  return (await db.workflow.findMany({ where: { userId: user.id }, orderBy: { nameKey: "asc" } })).map(
    toSaved,
  );
}

export async function findSaved({ db, user }: Owner, nameOrId: string): Promise<Saved | null> {
  const rows = await db.workflow.findMany({
    where: { userId: user.id, OR: [{ nameKey: keyOf(nameOrId) }, { id: nameOrId }] },
  });
  return rows[0] ? toSaved(rows[0]) : null;
}

export async function workflowChoices(owner: Owner): Promise<Choice[]> {
  const own = (await savedWorkflows(owner)).map(({ definition }) => definition);
  const names = new Set([...own, ...templatesIn(owner.user.locale)].map(({ name }) => name));
  return [...names].map((value) => ({ value, label: value }));
}

export async function noSuchWorkflow(owner: Owner, name: string, field: string): Promise<AppError> {
  const names = (await workflowChoices(owner)).slice(0, 15).map(({ value }) => value.slice(0, 40));
  const text = {
    en: `You have no workflow ${quote(name)}. There are: ${names.join(", ")}.`,
    zh: `找不到工作流 ${quote(name)}。现有：${names.join("、")}。`,
  };
  return new AppError("RESOURCE_NOT_FOUND", text, { field });
}

/** The user's own comes before a template of the same name. */
export async function requireWorkflow(owner: Owner, name: string, field = "name"): Promise<Found> {
  const template = findTemplate(name, owner.user.locale);
  const saved = (await findSaved(owner, name)) ?? (template && (await findSaved(owner, template.name)));
  if (saved) return saved;
  if (template) return { id: null, definition: template, version: 0, outsideText: false };
  throw await noSuchWorkflow(owner, name, field);
}

function callsItself(chain: Definition[]): AppError {
  const names = chain.map(({ name }) => quote(name)).join(" → ");
  return invalid("steps", {
    en: `A workflow may not call itself, and this one would: ${names}. Take out one of these run_workflow steps.`,
    zh: `工作流不能调用自身，而这里会形成循环：${names}。请去掉其中一个 run_workflow 步骤。`,
  });
}

/** Refuses a workflow that calls itself or one that is not there, or that is sure to pass a limit. */
export async function bundle(owner: Owner, root: Omit<Found, "version">): Promise<Bundle> {
  const loaded = new Map<string, Omit<Found, "version">>([[keyOf(root.definition.name), root]]);
  const measured = new Map<string, number>();

  /** The calls that it makes whatever its results are. */
  async function certainCalls(chain: Definition[]): Promise<number> {
    if (chain.length > MOST_LEVELS) throw TOO_MUCH.levels();
    let calls = 0;
    for (const step of chain.at(-1)!.steps) {
      const name = calledBy(step);
      const times = step.if
        ? 0
        : Array.isArray(step.for_each)
          ? step.for_each.length
          : Number(!step.for_each);
      calls += times * (1 + (name === undefined ? 0 : await callsOf(name, chain)));
    }
    return calls;
  }

  async function callsOf(name: string, chain: Definition[]): Promise<number> {
    const key = keyOf(name);
    if (!loaded.has(key)) {
      const found = await requireWorkflow(owner, name, "steps");
      // By its id, or by the name that it is giving up, a workflow still means itself.
      loaded.set(key, found.id && found.id === root.id ? root : found);
    }
    const { definition } = loaded.get(key)!;
    if (chain.some((outer) => keyOf(outer.name) === keyOf(definition.name)))
      throw callsItself([...chain, definition]);
    const place = `${chain.length} ${key}`;
    if (!measured.has(place)) measured.set(place, await certainCalls([...chain, definition]));
    return measured.get(place)!;
  }

  const calls = await certainCalls([root.definition]);
  if (calls > MOST_CALLS) throw TOO_MUCH.calls(calls);
  return {
    main: root.definition,
    called: [...loaded].slice(1).map(([key, { definition }]) => [key, definition]),
    outsideText: [...loaded.values()].some(({ outsideText }) => outsideText),
  };
}
