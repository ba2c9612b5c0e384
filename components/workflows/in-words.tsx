"use client";

import { Fragment, type ReactNode } from "react";
import { fill, type Names, type Reference } from "@/lib/workflows/language/references";
import { useViewer } from "../shell/viewer";
import { type Input, isRecord } from "../tools/form-values";
import { useNameLabel, useValueLabel } from "../tools/labels";
import { Exposed } from "../ui/exposed";
import { inputLabels, type Labelled } from "./wording";

const MOST_ITEMS = 50;
/** The fields whose values are a tool's own words, which are translated. */
const ENUMERATED = /^(op|status|priority|due|channel|chart|stat|doc_type|scope|response|color|box)$/;
// Stored text never holds a NUL.
const MARK = "\0";

/** How to read what a workflow's author wrote, which may hold references. */
interface Written {
  names: Names;
  say: (reference: Reference) => string;
}

interface Props {
  value: unknown;
  written?: Written;
  /** Its names and words are not ours, so they are not translated. */
  isForeign?: boolean;
  /** No long list is cut. */
  isWhole?: boolean;
}

function Marked({ text, written }: { text: string; written: Written }): ReactNode {
  const mark = (reference: Reference) => MARK + written.say(reference) + MARK;
  const marked = fill(text, written.names, { whole: mark, inText: mark }) as string;
  return marked.split(MARK).map((piece, index) => (
    <span
      key={index}
      className={index % 2 ? "rounded bg-accent/10 box-decoration-clone px-1 text-link" : undefined}
    >
      <Exposed text={piece} />
    </span>
  ));
}

/** A filter's test, which reads as a sentence. */
function isRowTest(value: Input): boolean {
  return Object.keys(value).sort().join() === "column,op,value" && /^[a-z]+$/.test(String(value.op));
}

/** Any value, as a person reads it. */
export function InWords({ value, ...how }: Props): ReactNode {
  const labelOf = useValueLabel();
  const { written, isWhole } = how;
  if (value === null || value === undefined) return "–";
  if (isRecord(value) && isRowTest(value) && !how.isForeign)
    return (
      <>
        <InWords value={value.column} {...how} />{" "}
        <span className="text-muted">{labelOf(String(value.op))}</span>{" "}
        <InWords value={value.value} {...how} />
      </>
    );
  if (isRecord(value)) return <FieldsInWords fields={value} {...how} />;
  if (typeof value === "boolean") return labelOf(String(value));
  if (!Array.isArray(value))
    return written ? <Marked text={String(value)} written={written} /> : <Exposed text={String(value)} />;
  // Of what an author wrote, nothing is left out.
  const items = written || isWhole ? value : value.slice(0, MOST_ITEMS);
  return (
    <>
      {items.map((item, index) => (
        <div key={index} className={isRecord(item) ? "border-l-2 border-line pl-2 not-first:mt-1.5" : ""}>
          <InWords value={item} {...how} />
        </div>
      ))}
      {items.length < value.length && "…"}
    </>
  );
}

export type Line = [label: string, value: ReactNode];

function Lines({ lines }: { lines: Line[] }): ReactNode {
  return (
    <dl className="grid grid-cols-[fit-content(40%)_minmax(0,1fr)] gap-x-3 gap-y-0.5 text-[13px] wrap-anywhere empty:hidden">
      {lines.map(([label, value], index) => (
        <Fragment key={index}>
          <dt className="text-muted">
            <Exposed text={label} />
          </dt>
          <dd className="whitespace-pre-wrap">{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

interface FieldsProps extends Omit<Props, "value"> {
  fields: Input;
  /** Whose form has the labels. */
  tool?: string;
  /** Lines that come before the fields, and after them. */
  before?: Line[];
  after?: Line[];
}

export function FieldsInWords(props: FieldsProps): ReactNode {
  const { fields, tool, written, isWhole, before = [], after = [] } = props;
  const [byName, labelOf] = [useNameLabel(), useValueLabel()];
  const known = useViewer().tools.find(({ name }) => name === tool);
  const isForeign = props.isForeign || known?.isOutside;
  const labels = new Map(Object.entries(known?.fields ?? {}));
  const lines = Object.entries(fields).map(([name, value]): Line => {
    const isWord =
      !isForeign && ENUMERATED.test(name) && typeof value === "string" && /^[a-z_]+$/.test(value);
    return [
      labels.get(name) ?? (isForeign ? name : byName(name)),
      <InWords
        value={isWord ? labelOf(value) : value}
        {...{ written, isWhole }}
        isForeign={isForeign || name === "inputs"}
      />,
    ];
  });
  return <Lines lines={[...before, ...lines, ...after]} />;
}

/** The values of a workflow's inputs, under the labels that its author gave them. */
export function InputsInWords({ given, inputs }: { given: Input; inputs: Labelled[] }): ReactNode {
  const labels = inputLabels(inputs);
  const lines = Object.entries(given)
    .filter(([, value]) => value !== null)
    .map(([name, value]): Line => [labels.get(name) ?? name, <InWords value={value} isForeign isWhole />]);
  return <Lines lines={lines} />;
}
