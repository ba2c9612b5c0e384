// A workflow on a card: as data, which a page says in plain words, and as text for everyone else.
import type { Locale, Text } from "@/lib/platform/i18n";
import type { Registry } from "@/lib/tools/registry";
import type { Preview } from "@/lib/tools/results";
import type { Definition, Step } from "./language/definition";
import { type Readable, readable } from "./readable";

type Line = Preview["fields"][number];

export interface Outlined extends Readable {
  /** The values of its inputs. */
  given: Record<string, unknown>;
}

/** It is kept in the plan, since a tool's wording may change or go. */
export type Outline = Record<Locale, Line[]>;

export const WORDS = {
  workflow: { en: "Workflow", zh: "工作流" },
  inputs: { en: "Inputs", zh: "输入" },
  description: { en: "Description", zh: "说明" },
  steps: { en: "Steps", zh: "步骤" },
  for_each: { en: "For each of", zh: "对每一项" },
  if: { en: "Only if", zh: "仅当" },
  as: { en: "Result named", zh: "结果命名为" },
  skip: { en: "If it fails, go on without it", zh: "失败则跳过" },
  retry: { en: "If it fails, try again", zh: "失败则重试" },
} satisfies Record<string, Text>;

function shown(value: unknown): string {
  if (Array.isArray(value)) return value.map(shown).join("; ");
  if (!value || typeof value !== "object") return String(value);
  return `(${Object.entries(value)
    .map(([key, item]) => `${key}: ${shown(item)}`)
    .join(", ")})`;
}

function stepText(step: Step, index: number, registry: Registry, locale: Locale): string {
  const { title, form = {} } = registry.find(step.tool) ?? {};
  const said = (label: string, value: unknown) => `${label}${{ en: ": ", zh: "：" }[locale]}${shown(value)}`;
  const lines = [
    `${index + 1}. ${title?.[locale] ?? step.tool}`,
    ...(["for_each", "if"] as const).flatMap((key) => (step[key] ? said(WORDS[key][locale], step[key]) : [])),
    ...Object.entries(step.input).map(([name, value]) => said(form[name]?.[locale] ?? name, value)),
    ...(step.as ? [said(WORDS.as[locale], `$${step.as}`)] : []),
    ...(step.on_error && step.on_error !== "abort" ? [WORDS[step.on_error][locale]] : []),
  ];
  return lines.join("\n   ");
}

export function outline(
  definition: Definition,
  inputs: Record<string, unknown>,
  registry: Registry,
): Outline {
  const given = Object.entries(inputs).filter(([, value]) => value !== null && value !== undefined);
  const workflow: Outlined = { ...readable(definition), given: Object.fromEntries(given) };
  const text = (locale: Locale) => [
    ...given.map(([key, value]) => `$inputs.${key} = ${shown(value)}`),
    ...definition.steps.map((step, index) => stepText(step, index, registry, locale)),
  ];
  const lines = (locale: Locale): Line[] => [
    { label: WORDS.workflow[locale], value: definition.name },
    { label: WORDS.steps[locale], value: text(locale).join("\n"), workflow },
  ];
  return { en: lines("en"), zh: lines("zh") };
}
