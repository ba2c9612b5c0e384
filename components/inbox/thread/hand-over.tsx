"use client";

import { ListPlus, MessageSquare } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import { v4 as uuid } from "uuid";
import type { Task } from "@/lib/office/tasks/task";
import { runTool } from "@/lib/server-actions/tools";
import { type Result, success } from "@/lib/tools/results";
import { onSingleClick } from "../../approvals/card-buttons";
import { useToast } from "../../shell/toasts";
import { useViewer } from "../../shell/viewer";
import { Button } from "../../ui/button";
import { useRequest } from "../../ui/use-request";

async function startChat(text: string): Promise<Result<string>> {
  const chatId = uuid();
  const response = await fetch(`/api/v1/chats/${chatId}/messages`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ id: uuid(), text }),
  });
  if (!response.ok) return (await response.json()) as Result<string>;
  // The chat's own page joins the reply.
  await response.body?.cancel();
  return success(chatId);
}

/** Takes a message on to Tasks or to a chat. */
export function HandOver({ id }: { id: string }): ReactNode {
  const t = useTranslations("inbox");
  const [toast, router, tasking, asking] = [useToast(), useRouter(), useRequest(), useRequest()];
  const { hasModel } = useViewer();

  async function makeTask(): Promise<void> {
    const result = await tasking.run(() => runTool("create_task_from_message", { id }, uuid()));
    if (!result) return;
    if (result.error) return toast({ text: result.error.message });
    const { task } = result.data as { task: Task };
    toast({
      text: t("taskMade", { title: task.title }),
      action: result.action,
      href: `/tasks?edit=${task.id}`,
    });
  }

  // Only the id is said. The mail's words reach the model in a tool's result, which marks them as outside text.
  async function ask(): Promise<void> {
    const text = hasModel ? t("question", { id }) : `/read_message ${JSON.stringify({ id })}`;
    const result = await asking.run(() => startChat(text));
    if (result?.error) toast({ text: result.error.message });
    if (result?.ok) router.push(`/chat/${result.data}`);
  }

  return (
    <>
      <Button
        look="quiet"
        icon={ListPlus}
        title={t("makeTask")}
        busy={tasking.busy}
        onClick={onSingleClick(() => void makeTask())}
      >
        <span className="max-sm:sr-only">{t("makeTask")}</span>
      </Button>
      <Button
        look="quiet"
        icon={MessageSquare}
        title={t("ask")}
        busy={asking.busy}
        onClick={onSingleClick(() => void ask())}
      >
        <span className="max-sm:sr-only">{t("ask")}</span>
      </Button>
    </>
  );
}
