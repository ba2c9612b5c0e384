"use client";

import type { FieldSpec } from "@/lib/tools/forms";
import { useFormSpec } from "../../tools/use-form-spec";

/** The part of a message's form that a schedule can fix beforehand. */
export function useMessageFields(): FieldSpec[] {
  const fields = useFormSpec("send_message").spec?.fields ?? [];
  return fields
    .filter(({ name }) => ["to_user", "subject", "content"].includes(name))
    .map((field) => ({ ...field, required: field.name !== "subject" }));
}
