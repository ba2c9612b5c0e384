"use client";

import { Fragment, type ReactNode } from "react";
import { fill, type Reference } from "@/lib/workflows/language/references";
import { useViewer } from "../shell/viewer";
import { type Input, isRecord } from "../tools/form-values";
import { useNameLabel, useValueLabel } from "../tools/labels";
import { Exposed } from "../ui/exposed";
import type { Wording } from "./wording";

const MOST_ITEMS = 50;
/** The fields whose values are a tool's own words, which are translated. */
const ENUMERATED = /^(op|status|priority|due|channel|chart|stat|doc_type|scope|response|color|box)$/;
// Stored text never holds a NUL.
const MARK = "\0";

interface Props {
  value: unknown;
  /** Given for what a workflow's author wrote, which may hold references. */
  wording?: Wording;
}

function Marked({ text, wording }: { text: string; wording: Wording }): ReactNode {
  const mark = (reference: Reference) => MARK + wording.say(reference) + MARK;
  const marked = fill(text, wording.names, { whole: mark, inText: mark }) as string;
  return marked.split(MARK).map((piece, index) =>
    index % 2 === 0 ? (
      <Exposed key={index} text={piece} />
    ) : (
      <span key={index} className="rounded bg-accent/10 box-decoration-clone px-1 text-link">
        {piece}
      </span>
    ),
  );
}

/** Any value, as a person reads it. */
export function InWords({ value, wording }: Props): ReactNode {
  const labelOf = useValueLabel();
  if (value === null || value === undefined) return "–";
  if (isRecord(value)) return <FieldsInWords fields={value} wording={wording} />;
  if (typeof value === "boolean") return labelOf(String(value));
  if (!Array.isArray(value))
    return wording ? <Marked text={String(value)} wording={wording} /> : <Exposed text={String(value)} />;
  // Of what an author wrote, nothing is left out.
  const items = wording ? value : value.slice(0, MOST_ITEMS);
  return (
    <>
      {items.map((item, index) => (
        <div key={index} className={isRecord(item) ? "border-l-2 border-line pl-2 not-first:mt-1.5" : ""}>
          <InWords value={item} wording={wording} />
        </div>
      ))}
      {items.length < value.length && "…"}
    </>
  );
}

interface FieldsProps extends Pick<Props, "wording"> {
  fields: Input;
  /** Whose form has the labels. */
  tool?: string;
  /** Lines that come before the fields, and after them. */
  before?: Line[];
  after?: Line[];
}

export type Line = [label: string, value: ReactNode];

export function FieldsInWords({ fields, tool, wording, before = [], after = [] }: FieldsProps): ReactNode {
  const [byName, labelOf] = [useNameLabel(), useValueLabel()];
  const labels = new Map(Object.entries(useViewer().tools.find(({ name }) => name === tool)?.fields ?? {}));
  const lines = Object.entries(fields).map(([name, value]): Line => {
    const isWord = ENUMERATED.test(name) && typeof value === "string" && /^[a-z_]+$/.test(value);
    return [
      labels.get(name) ?? byName(name),
      <InWords value={isWord ? labelOf(value) : value} wording={wording} />,
    ];
  });
  return (
    <dl className="grid grid-cols-[fit-content(40%)_minmax(0,1fr)] gap-x-3 gap-y-0.5 text-[13px] wrap-anywhere empty:hidden">
      {[...before, ...lines, ...after].map(([label, value], index) => (
        <Fragment key={index}>
          <dt className="text-muted">{label}</dt>
          <dd className="whitespace-pre-wrap">{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
