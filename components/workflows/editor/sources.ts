"use client";

import { createContext } from "react";
import { useTranslations } from "use-intl";
import type { Palette, Shape } from "@/lib/workflows/editor";
import { toReference, writeReference } from "@/lib/workflows/language/references";
import type { Wording } from "../wording";
import { type Draft, REFERENCE } from "./draft";

interface Offer {
  reference: string;
  /** Within its source. */
  label: string;
  /** By itself. */
  fullLabel: string;
  isList: boolean;
}

/** Where values come from: the inputs, the run, the current item or an earlier step. */
export interface Source {
  title: string;
  offers: Offer[];
}

export const SourcesContext = createContext<Source[]>([]);

type Found = [path: string[], shape: Shape];

/** A list offers its length, and the fields of its first item and of every item. Lists inside it are not gone into. */
function pathsIn(shape: Shape, path: string[], isInList = false): Found[] {
  const fields = Object.entries(shape.fields ?? {}).filter(([name]) => name !== "next_cursor");
  const inner = fields.flatMap(([name, field]) => pathsIn(field, [...path, name], isInList));
  if (!shape.item || isInList) return [[path, shape], ...inner];
  const every = pathsIn(shape.item, [...path, "*"], true).slice(1);
  return [
    [path, shape],
    [[...path, "length"], {}],
    ...pathsIn(shape.item, [...path, "0"], true),
    ...every.map(([at, item]): Found => [at, { item }]),
  ];
}

function shapeAt(shape: Shape | undefined, [key, ...rest]: string[]): Shape | undefined {
  if (key === undefined || !shape) return shape;
  if (key === "*") return { item: shapeAt(shape.item, rest) };
  return shapeAt(shape.item ?? shape.fields?.[key], rest);
}

/** What the step at `index` can refer to. */
export function useSources(
  { inputs, steps }: Draft,
  index: number,
  palette: Palette,
  wording: Wording,
): Source[] {
  const t = useTranslations("references");
  const declared = inputs.filter(({ name }) => name);
  const fields = Object.fromEntries(
    declared.map(({ name, type }) => [name, type === "list" ? { item: {} } : {}]),
  );
  const roots = [{ root: "inputs", title: t("inputs"), shape: { fields } as Shape }];
  for (const [at, { step }] of steps.slice(0, index).entries()) {
    const tool = palette.tools.find(({ name }) => name === step.tool);
    if (!tool || !step.as) continue;
    const title = `${t("step", { number: at + 1 })} · ${tool.title}`;
    roots.unshift({ root: step.as, title, shape: step.for_each ? { item: tool.result } : tool.result });
  }
  roots.push({ root: "run", title: t("run"), shape: palette.run });

  const list = steps[index]!.step.for_each;
  if (list) {
    const from = typeof list === "string" && REFERENCE.test(list) ? toReference(list) : undefined;
    const shape = from && shapeAt(roots.find(({ root }) => root === from.root)?.shape, from.path)?.item;
    roots.unshift({ root: "item", title: t("item"), shape: shape ?? {} });
  }

  const sources = roots.map(({ root, title, shape }) => ({
    title,
    offers: pathsIn(shape, [])
      .filter(([path]) => path.length > 0 || (root !== "inputs" && root !== "run"))
      .toSorted(([one], [other]) => one.length - other.length)
      .map(([path, { item }]): Offer => {
        const fullLabel = wording.say({ root, path });
        const label = wording.sayPath({ root, path }).join(" › ") || t("whole");
        return { reference: writeReference(root, path), label, fullLabel, isList: Boolean(item) };
      }),
  }));
  return sources.filter(({ offers }) => offers.length > 0);
}
