"use client";

import { Fragment, type ReactNode } from "react";
import type { Preview } from "@/lib/tools/results";
import { Badge } from "../ui/badge";
import { Exposed } from "../ui/exposed";

/** The plan, whole: nothing here is ever cut or collapsed. */
export function PreviewBody({ preview: { fields, body } }: { preview: Preview }): ReactNode {
  return (
    <>
      <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-1">
        {fields.map(({ label, value, before, note, caution }, index) => (
          <Fragment key={index}>
            <dt className={`text-muted ${label === fields[index - 1]?.label ? "invisible" : ""}`}>{label}</dt>
            <dd className="whitespace-pre-wrap wrap-anywhere">
              {before !== undefined && (
                <>
                  <del className="text-muted">
                    <Exposed text={before} />
                  </del>
                  {" → "}
                </>
              )}
              <Exposed text={value} /> {note && <Badge tone={caution ? "warn" : "neutral"}>{note}</Badge>}
            </dd>
          </Fragment>
        ))}
      </dl>
      {body !== undefined && (
        <p className="border-t border-line pt-3 whitespace-pre-wrap wrap-anywhere">
          <Exposed text={body} />
        </p>
      )}
    </>
  );
}
