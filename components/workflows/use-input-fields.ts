"use client";

import type { FieldSpec } from "@/lib/tools/forms";
import type { DeclaredInput } from "@/lib/workflows/language/definition";
import type { Input } from "../tools/form-values";
import { useFormSpec } from "../tools/use-form-spec";

const KINDS: Partial<Record<DeclaredInput["type"], FieldSpec["kind"]>> = {
  number: "number",
  boolean: "switch",
  list: "list",
};
/** A message's form already offers the user's people and files. */
const CHOICES_OF: Partial<Record<DeclaredInput["type"], string>> = { person: "cc", file: "attachments" };

export function toField({ name, type, label, optional, default: usual }: DeclaredInput): FieldSpec {
  // An empty checkbox would mean the default, so where there is one, yes or no is asked outright.
  const required = usual === undefined ? !optional : type === "boolean";
  return { name, label, required, kind: KINDS[type] ?? "text", isDate: type === "date" };
}

export function defaultsOf(inputs: DeclaredInput[]): Input {
  return Object.fromEntries(inputs.map((input) => [input.name, input.default]));
}

/** The form for a workflow's inputs. */
export function useInputFields(inputs: DeclaredInput[]): FieldSpec[] {
  const { spec } = useFormSpec("send_message");
  return inputs.map((input) => ({
    ...toField(input),
    choices: spec?.fields.find(({ name }) => name === CHOICES_OF[input.type])?.choices,
  }));
}
