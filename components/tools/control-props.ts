import { type ComponentType, createContext } from "react";
import type { FieldSpec } from "@/lib/tools/forms";

export interface ControlProps {
  field: FieldSpec;
  value: unknown;
  isInvalid?: boolean;
  /** Left empty, it keeps what is stored. */
  keepsIfEmpty?: boolean;
  /** The form names a message to reply to. */
  isReply?: boolean;
  /** Undefined means that the field is left out. */
  onChange: (value: unknown) => void;
}

export interface InserterProps {
  field: FieldSpec & { label: string };
  /** Of the control whose caret says where. Without one, the whole value is replaced. */
  controlId?: string;
  onText: (text: string) => void;
}

interface References {
  /** The button beside each field. */
  Inserter: ComponentType<InserterProps>;
  /** Keeps a reference working when words are typed around it. */
  retype: (before: string, typed: string) => string;
  describe: (text: string) => string;
}

/** Given by the workflow editor, where any field can hold a reference. */
export const ReferencesContext = createContext<References | null>(null);
