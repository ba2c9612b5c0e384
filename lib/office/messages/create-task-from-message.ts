import { z } from "zod";
import { cut } from "@/lib/platform/validate";
import { type ChangeTool, defineTool, type Tool } from "@/lib/tools/define";
import { oneLine } from "@/lib/tools/one-line";
import { nameAndAddress } from "../people/person";
import { createTask } from "../tasks/create-task";
import { fieldInputs, MAX_TITLE } from "../tasks/fields";
import { requireMessage, senderOf } from "./message";

const plain = createTask as ChangeTool<object, unknown, { origin: object }>;

export const createTaskFromMessage: Tool = defineTool({
  ...plain,
  name: "create_task_from_message",
  description: "Add a task that is named after a message and links back to it.",
  title: { en: "Make a task from a message", zh: "根据消息创建任务" },
  examples: [{ id: "7k2m9qxw4hd3" }],
  tags: ["messages", "tasks"],
  core: undefined,
  offered: false,
  input: z.strictObject({ id: z.string() }),
  form: {},
  forPrograms: [],
  stage: undefined,

  async prepare({ id }, context) {
    const { db, user, config } = context;
    const message = await requireMessage(db, user, id, "id");
    const gist = cut(oneLine(message.subject || message.snippet), MAX_TITLE);
    const title =
      fieldInputs.title.safeParse(gist).data ?? { en: `Message: ${gist}`, zh: `消息：${gist}` }[user.locale];
    const link = `${config.url ? new URL(config.url).origin : ""}/inbox/${id}`;
    const notes = `${cut(nameAndAddress(senderOf(message)), 500)}\n${link}`;
    const prepared = await plain.prepare({ title: title.trim(), notes }, context);
    // Somebody else wrote the title, so a chat that lists this task holds outside text.
    const origin = { ...prepared.plan.origin, outsideText: true };
    return { ...prepared, plan: { ...prepared.plan, origin } };
  },
});
