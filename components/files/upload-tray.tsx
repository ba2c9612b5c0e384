"use client";

import {
  CircleAlert,
  CircleCheck,
  CircleMinus,
  LoaderCircle,
  type LucideIcon,
  TriangleAlert,
  X,
} from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useSyncExternalStore } from "react";
import { useTranslations } from "use-intl";
import { useViewer } from "../shell/viewer";
import { Button, IconButton } from "../ui/button";
import { queueOf, type Upload, type UploadQueue } from "./upload-queue";

const MOST_ROWS = 100;
const NONE: Upload[] = [];

/** In the order shown: first what needs the user. */
const LOOKS: Record<Upload["state"], [LucideIcon, string]> = {
  taken: [TriangleAlert, "text-warn"],
  failed: [CircleAlert, "text-bad"],
  sending: [LoaderCircle, "animate-spin text-muted"],
  waiting: [LoaderCircle, "text-muted"],
  done: [CircleCheck, "text-good"],
  skipped: [CircleMinus, "text-muted"],
};
const ORDER = Object.keys(LOOKS);

function Choices({ queue, ids }: { queue: UploadQueue; ids: number[] }): ReactNode {
  const t = useTranslations("uploads");
  const count = ids.length;
  return (
    <div className="flex flex-wrap gap-1.5">
      <Button onClick={() => queue.resend(ids, "replace")}>{t("replace", { count })}</Button>
      <Button onClick={() => queue.resend(ids, "keepBoth")}>{t("keepBoth", { count })}</Button>
      <Button onClick={() => queue.skip(ids)}>{t("skip", { count })}</Button>
    </div>
  );
}

function Row({ queue, upload }: { queue: UploadQueue; upload: Upload }): ReactNode {
  const t = useTranslations();
  const { id, path, state, fraction, note, answer } = upload;
  const [Icon, look] = LOOKS[state];
  const isRead = state === "sending" && fraction === 1;
  const detail = {
    taken: t("uploads.taken"),
    failed: note ?? t("uploads.noAnswer"),
    sending: isRead && t("uploads.reading"),
    waiting: null,
    done: note ?? (answer === "replace" && t("uploads.replaced")),
    skipped: t("uploads.skipped"),
  }[state];
  return (
    <li className="flex min-h-9 flex-wrap items-center gap-x-2.5 gap-y-1 px-3 py-1">
      <Icon className={look} />
      <div className="min-w-40 flex-1">
        <div className="text-[13px] wrap-anywhere">{path}</div>
        {detail && (
          <div className={`text-xs ${state === "failed" ? "text-bad" : "text-muted"}`}>{detail}</div>
        )}
      </div>
      {state === "taken" && <Choices queue={queue} ids={[id]} />}
      {state === "failed" && !note && <Button onClick={() => queue.resend([id])}>{t("common.retry")}</Button>}
      {state === "sending" && !isRead && <progress aria-label={path} value={fraction} className="w-24" />}
      {(state === "sending" || state === "waiting") && !isRead && (
        <IconButton icon={X} label={t("uploads.cancel", { path })} onClick={() => queue.skip([id])} />
      )}
    </li>
  );
}

export function UploadTray(): ReactNode {
  const t = useTranslations();
  const router = useRouter();
  const queue = queueOf(useViewer().id);
  const uploads = useSyncExternalStore(queue.subscribe, queue.snapshot, () => NONE);
  const idsOf = (...states: Upload["state"][]) =>
    uploads.filter(({ state }) => states.includes(state)).map(({ id }) => id);
  const [busy, taken] = [idsOf("waiting", "sending"), idsOf("taken")];
  const [done, failed] = [idsOf("done").length, idsOf("failed").length];
  const storedAtRest = busy.length === 0 ? done : 0;
  useEffect(() => void (storedAtRest > 0 && router.refresh()), [storedAtRest, router]);
  if (uploads.length === 0) return null;

  const rank = ({ state, note }: Upload) => ORDER.indexOf(state) * 2 + (note ? 0 : 1);
  const rows = uploads.toSorted((a, b) => rank(a) - rank(b)).slice(0, MOST_ROWS);
  return (
    <section aria-label={t("uploads.title")} className="card divide-y divide-line">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1 py-1 pr-1 pl-3">
        <p role="status" className="min-w-40 flex-1 text-[13px] font-medium tabular-nums">
          {t("uploads.summary", { done, total: uploads.length, failed })}
        </p>
        {taken.length > 1 && <Choices queue={queue} ids={taken} />}
        {busy.length > 0 ? (
          <Button look="quiet" onClick={() => queue.skip(busy)}>
            {t("uploads.stop")}
          </Button>
        ) : (
          <IconButton icon={X} label={t("common.close")} onClick={() => queue.clear()} />
        )}
      </div>
      <ul tabIndex={0} aria-label={t("uploads.title")} className="max-h-52 overflow-y-auto py-1">
        {rows.map((upload) => (
          <Row key={upload.id} queue={queue} upload={upload} />
        ))}
      </ul>
    </section>
  );
}
