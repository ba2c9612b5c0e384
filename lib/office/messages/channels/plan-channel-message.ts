import { invalid } from "@/lib/platform/errors";
import { quote } from "@/lib/platform/i18n";
import { newId } from "@/lib/platform/ids";
import type { ToolContext } from "@/lib/tools/define";
import { findPerson } from "../../people/directory";
import type { MessageInput, MessagePlan } from "../plan-message";
import { channelNamed, planPost } from "./plan-post";

const listOf = (value: string | string[] = []) => [value].flat();

/** By `channel`, by a leading #, or by a name that only a channel has. */
async function isForChannel({ channel, to_user }: MessageInput, context: ToolContext): Promise<boolean> {
  const [first = ""] = listOf(to_user);
  if (channel || /^[#＃]/.test(first)) return (channel ?? "group") === "group";
  if (!channelNamed(context.config, first)) return false;
  if (!(await findPerson(context, first, "to_user").catch(() => null))) return true;
  throw invalid("channel", {
    en: `${quote(first)} is both a person and a channel. Write #${first} for the channel, or give the person's address.`,
    zh: `${quote(first)} 既是联系人也是群名。发到群请写 #${first}，发给个人请填写邮箱地址。`,
  });
}

/** Null if the message is for people. */
export async function planChannelMessage(
  input: MessageInput,
  context: ToolContext,
): Promise<MessagePlan | null> {
  const mentions = listOf(input.mentions);
  if (!(await isForChannel(input, context))) {
    if (mentions.length === 0) return null;
    throw invalid("mentions", {
      en: "Only a post to a team chat channel can ping people. Leave mentions out, or make them recipients.",
      zh: "只有群消息可以提醒他人。请去掉“提醒”，或把他们加为收件人。",
    });
  }
  const [name = "", ...others] = [input.to_user, input.cc, input.bcc].flatMap(listOf);
  if (others.length > 0 || input.reply_to_id) {
    throw invalid("to_user", {
      en: "A post goes to one channel, with no other recipient, and cannot answer a message. Use mentions to ping people.",
      zh: "一条群消息只能发到一个群，不能有其他收件人，也不能作为回复。如需提醒某人，请填写“提醒”。",
    });
  }
  if (listOf(input.attachments).length > 0) {
    throw invalid("attachments", {
      en: "A channel's bot can post only text. Put the file's text in the post, or send the file to people.",
      zh: "群机器人只能发送文字。请把文件内容写入消息，或把文件发给个人。",
    });
  }
  const text = [input.subject?.trim(), input.content].filter(Boolean).join("\n");
  const post = await planPost(context, name, text, mentions);
  const [id, channel] = [newId(), `#${post.name}`];
  return {
    ...{ id, threadId: id, channel: "group", subject: null, content: post.text, attachments: [] },
    ...{ to: [{ id: null, name: channel, email: channel, sample: false }], cc: [], bcc: [] },
    ...{ isReply: false, quotesOthers: post.outsideText, mail: null, post },
  };
}
