import type { ReactNode } from "react";

interface Props {
  title: string;
  action?: ReactNode;
  /** Shown if there are no rows. */
  empty?: string;
  children: ReactNode[];
}

/** A heading over a list of rows. */
export function Section({ title, action, empty, children }: Props): ReactNode {
  return (
    <section aria-label={title} className="space-y-2">
      <header className="flex min-h-8 items-center justify-between gap-2">
        <h2 className="font-semibold">{title}</h2>
        {action}
      </header>
      {children.length > 0 ? (
        <ul className="card divide-y divide-line">{children}</ul>
      ) : (
        <p className="rounded-lg border border-dashed border-line px-4 py-4 text-muted">{empty}</p>
      )}
    </section>
  );
}
