import { firstMatch, pattern, unquote } from "./patterns";
import { stripClosing } from "./politeness";
import { call, form, type Request, type Understanding } from "./types";

const OPENING =
  /^(?:(?:post|send|write|say|announce)(?: (?:this|an? (?:message|note|update)))? (?:to|in|on) (?:the )?|(?:tell|message|notify) (?:the )?(?=#)|(?:发|发送|转发)(?:一?条?消息)?(?:到|给|至)|在|给|往|向)\s*#?/i;
const BEFORE_TEXT =
  /^(?: channel| group| chat)?(?:群?里|群)?(?:(?:发|发送|说|通知)(?:一?条?消息|一下)?)?(?:\s*[:：]\s*| that | saying )/i;

/** "Post to #ops: the release is out" and 发到项目群：今天下午发布. Only a channel that exists is one. */
function postWords({ text, channels = [] }: Request): Understanding | null {
  const opening = OPENING.exec(text)?.[0];
  if (!opening) return null;
  const rest = text.slice(opening.length);
  const name = channels
    .toSorted((a, b) => b.length - a.length)
    .find((name) => rest.toLowerCase().startsWith(name.toLowerCase()));
  if (!name) return null;
  const after = rest.slice(name.length);
  const lead = BEFORE_TEXT.exec(after)?.[0];
  const input = { to_user: name, channel: "group" };
  if (lead && lead !== after) return call("send_message", { ...input, content: after.slice(lead.length) });
  return lead || after === "" || opening.endsWith("#") ? form("send_message", input) : null;
}

const THING_FIRST = [
  pattern`^(?:post|send|share|forward) (?<what>.{1,300}) (?:to|in|on|with) (?:the )?(?:#(?<channel>.{1,50})|(?<group>.{1,50}) (?:channel|group))$`,
  pattern`^[把将](?<what>.{1,300}?)(?:发送?|转发|分享|同步)[到给至] ?#?(?<channel>.{1,50}群)里?$`,
];

/** 把这份纪要发到项目群 points at something that rules cannot see, so the text is left to the user. */
function postThing({ text, channels = [] }: Request): Understanding | null {
  const { what = "", group, channel = group } = firstMatch(stripClosing(text, true), THING_FIRST) ?? {};
  if (!channel) return null;
  const known = channels.find((name) =>
    [name, `${name}群`].some((one) => one.toLowerCase() === channel.toLowerCase()),
  );
  return form("send_message", { to_user: known ?? channel, channel: "group", content: unquote(what.trim()) });
}

export function post(request: Request): Understanding | null {
  return postWords(request) ?? postThing(request);
}
