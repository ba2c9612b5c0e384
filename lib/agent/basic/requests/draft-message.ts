import { MAIL } from "./mail-name";
import { pattern } from "./patterns";
import { sendMessage } from "./send-message";
import { form, type Request, type Understanding } from "./types";
import { reply } from "./use-mail";

/** Each turns a request for a draft into the request to send it. */
const REWORDINGS: [RegExp, string][] = [
  [
    pattern`^(?:draft|(?:write|save|create|prepare) a draft(?: of)?) (?:an? )?(?:reply|response|answer) to `,
    "reply to ",
  ],
  [
    pattern`^(?:draft|(?:write|save|create|prepare) a draft(?: of)?) (?=(?:an? )?(?:\w+ )?(?:${MAIL}|note\b))`,
    "write ",
  ],
  [pattern`^(?:write|save|create|prepare) a draft (?=(?:to|for) )`, "write a message "],
  [pattern`^(?:起草|草拟)(?:一?[个封条份])?(?=回复)`, ""],
  [pattern`^(给.{2,20}?)?(?:起草|草拟|拟)(?=(?:一?[个封条份])?${MAIL})`, "$1写"],
  [pattern`^(给.{2,20}?)?[写存](?:一?[个封条份])?${MAIL}?草稿`, "$1写邮件"],
];

export function draftMessage(request: Request): Understanding | null {
  const rewording = REWORDINGS.find(([words]) => words.test(request.text));
  if (!rewording) return null;
  const sending = { ...request, text: request.text.replace(...rewording) };
  const understood = reply(sending) ?? sendMessage(sending);
  if (!understood || !("input" in understood)) return form("draft_message", {});
  const input = { ...understood.input };
  delete input.channel;
  return { ...understood, tool: "draft_message", input } as Understanding;
}
