// Who hears that a run has stopped: whoever called it, its schedule, and its owner if they were not watching.
import { postNotice } from "@/lib/office/notices/post-notice";
import { takeOverFailedSend } from "@/lib/office/notices/sources/actions";
import type { User } from "@/lib/platform/auth/user";
import { asJson } from "@/lib/platform/db/client";
import type { Run } from "@/lib/platform/db/generated/client";
import type { ErrorBody } from "@/lib/platform/errors";
import { quote, type Text } from "@/lib/platform/i18n";
import type { Ledger, Write } from "@/lib/tools/ledger/ledger";
import { writingIn } from "@/lib/tools/transact";
import { withToolTitle } from "../language/step-name";
import { pauseIf } from "../schedules/pause";
import { toSummary } from "./summary";

/** Whoever started a run is still there for about this long. */
const WATCHED_MS = 10_000;

function headline({ name, state, waitsFor }: Run): Text | undefined {
  if (state === "failed") return { en: `${quote(name)} failed`, zh: `${quote(name)} 运行失败` };
  if (waitsFor === "expired")
    return { en: `${quote(name)} is paused: its card expired`, zh: `${quote(name)} 已暂停：卡片已过期` };
  return undefined;
}

export async function reportStop(
  { platform, registry }: Ledger,
  write: Write,
  user: User,
  run: Run,
): Promise<void> {
  const writing = writingIn(platform, write);
  writing.touch(user.id);
  writing.notify(run.id);
  if (run.actionId) {
    const data = { result: asJson(toSummary(run)), sequence: { increment: 1 }, unreported: true };
    await write.tx.action.updateMany({ where: { id: run.actionId }, data });
    writing.notify(run.actionId);
  }
  const title = headline(run)?.[user.locale];
  const wasWatched = !run.scheduleId && writing.now.getTime() - run.createdAt.getTime() < WATCHED_MS;
  const error = run.error as ErrorBody | null;
  // An action's error bears that action's id.
  const actionId = error && error.request_id !== run.id ? error.request_id : undefined;
  if (title && !wasWatched && (!actionId || (await takeOverFailedSend(writing, user.id, actionId)))) {
    await postNotice(writing, user.id, {
      key: `run:${run.id}:${run.position}:${actionId ?? run.state}`,
      ...{ kind: "workflow", title, outsideText: true },
      ...{
        body: error
          ? withToolTitle(error.message, (tool) => registry.find(tool)?.title[user.locale])
          : undefined,
        link: `/workflows/runs/${run.id}`,
      },
    });
  }
  if (run.scheduleId && run.state === "failed")
    await pauseIf("failing", writing, user, run.scheduleId, run.name);
}
