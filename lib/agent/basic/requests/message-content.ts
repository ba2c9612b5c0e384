import { datesIn } from "./dates";
import { hasSecondRequest, hasSecondThought, isHedged, repeats } from "./doubts";
import { APOSTROPHE, COLON, COMMA, firstMatch, fragment, PAUSE, pattern, QUOTED, unquote } from "./patterns";
import { stripClosing } from "./politeness";
import { readsAsQuestion, readsAsSpeech } from "./speech";
import type { Request } from "./types";

export interface Content {
  content?: string;
  subject?: string;
  /** These are the words to send, and sending them now is all that was asked. */
  sure: boolean;
  /** Something such as a colon or "saying" set the words apart. */
  introduced: boolean;
}

const BODY_LABEL = fragment`
  (?:with |and )?(?:the )?(?:body|content|text|message)(?: is|(?= ?[:：="“']))|(?:and|with) (?:the )?(?:body|content)|body
  |(?:内容|正文)(?:是|为|写)?`;
const SAYING = fragment`
  (?:saying|(?:that|which) says|to say|and say|(?:and tell|telling|to tell) (?:him|her|them)
  |(?:letting|to let|and let) (?:him|her|them) know)(?: that)?\b
  |(?:告诉|通知|提醒)[他她]们?(?:说(?!明[^天早晚年日]))?|(?:跟[他她]们?|就)?说(?!明[^天早晚年日]|好了|不定)(?:一[下声句])?`;
const SUBJECT_LABEL = fragment`(?:with )?(?:the |a )?(?:subject(?: line)?|titled?)(?: is)?\b|(?:主题|标题)(?:是|为|叫)?`;
const SUBJECT = [
  pattern`^(?: ?${PAUSE})? ?${SUBJECT_LABEL} ?${COLON}? ?(?<subject>${QUOTED}|.{1,200}?)(?<rest>(?: ?${PAUSE} ?| |(?=内容|正文))(?:${BODY_LABEL}|saying\b).*)`,
  pattern`^ (?:about|re|regarding) (?<subject>[^:：]{1,100}?)(?<rest>(?:,? saying\b|${COLON}\s).*)`,
];
const LEADING_PAUSE = pattern`^ ?${PAUSE}(?= ?${BODY_LABEL})`;
const ONLY_SUBJECT = pattern`^(?: ?${PAUSE})? ?(?:${SUBJECT_LABEL}|(?:about|regarding|re)\b|关于) ?${COLON}? ?(?<subject>.{1,200})`;
const INTRODUCTION = pattern`
  ^(?: ?${COMMA})? ?(?<word>${SAYING}|${BODY_LABEL}|that\b(?!['’]| (?:is|was|works|sounds)\b)|to\b)?(?<pause> ?(?:${PAUSE}|=))?\s*`;

/** "what time it is", "my schedule": something to look up or put in other words, not words to send. */
const INDIRECT = pattern`^(?:
  (?:if|whether|about|what|when|where|why|how|who|which|and|or|but|not|with|from|via|by|on|at|in|of|for|re|asking|later|again
  |(?:is|was|does|did|has)(?:n${APOSTROPHE}t| not)|(?:happy|congrat\w+|hi|hello)\b.{0,30}\b(?:on|at|tomorrow|next)
  |back|now|asap|too|sent|wrote|said|something|anything|everything|nothing|every|after|before|once)\b|['’]s\b
  |[的了过吗和或跟]|[之以][前后]|关于|问|怎么|如何|[让叫请约][他她]|[^，。]{0,12}的事|说明[^天早晚年日书]|一[下声]$|这件事$|.{0,20}(?:没有?用|不合适|不太好)的?$|这个消息$|[^，。]{0,12}的(?:日程|安排|任务|结果|情况)$
)`;
/** "tell Mira Smith the room is free": the first word may be a surname. */
const MAYBE_SURNAME =
  /^(?!Hi|Hello|Hey|Thanks|Sorry|Yes|No|Ok|Please|Today|Tomorrow)\p{Lu}\p{Ll}+ (?:the|I|we|it|he|she|they|to)\b/u;
/** After 说 the sentence may still be addressed to the assistant: 说什么好呢, 说完以后提醒我. */
const TO_THE_ASSISTANT = pattern`^(?:完|过|的|话$|点?(?:什么|啥)(?!时候))|提醒我|\bremind me\b`;
const AND_SOMEONE_ELSE = pattern`\band (?!(?:i|we|you|he|she|they|also|say|think|know|hope)\b)\S{1,30} that\b`;
/** In "tell Sam he can leave" the message would have to say "you". */
const THIRD_PERSON = pattern`\b(?:he|she|him|his|hers?)\b|(?<![其吉])[他她](?![们人])`;
const AFTER_SENDING_TIME = pattern`^,? (?:that|saying|to)\b|^ ?[:：]|^再?[发说]`;
const CLOSING_PLEASE = pattern`(?:, ?| )(?:please|pls|plz)[.?]?$|[，,] ?(?:好吗|可以吗|行吗)[?？]?$`;
const CLOSING_THANKS = pattern`(?:[,，.。]|(?<=[?？!！])) ?(?:thanks|thank you|thx|谢谢你?|多谢|谢了)[.。!！]?$`;
const CLOSING_QUESTION = pattern`(?:[好行]?吗[?？]?|[?？])$`;
const ASKS_WHETHER = pattern`(?:吗|了?没有?)[?？]?$`;
const OPENS_WITH_QUOTE = pattern`^${QUOTED}`;
const SET_APART = /^[\s，,]/;
const AFTER_COMMA = /^\s?[，,]/;
const HAS_MEANING = /[\p{L}\p{N}\p{So}]/u;
const OPENING_LENGTH = 60;

/** "tell Mira tomorrow that…" asks for a message at a later time. */
function isScheduled(words: string, request: Request): boolean {
  const opening = words.slice(0, OPENING_LENGTH);
  const [date] = datesIn(opening, request);
  if (date?.index !== 0) return false;
  const after = opening.slice(date.text.length);
  return after === "" || AFTER_SENDING_TIME.test(after);
}

function isDirectSpeech(words: string, afterRecipients: string, request: Request): boolean {
  const asksWhetherSent = ASKS_WHETHER.test(words.slice(-4)) && !SET_APART.test(afterRecipients);
  return !(
    !readsAsSpeech(words, AFTER_COMMA.test(afterRecipients)) ||
    asksWhetherSent ||
    INDIRECT.test(words) ||
    MAYBE_SURNAME.test(words) ||
    isScheduled(words, request)
  );
}

function isWholeMessage(words: string): boolean {
  const signs = [AND_SOMEONE_ELSE, TO_THE_ASSISTANT, THIRD_PERSON];
  const doubtful = signs.some((sign) => sign.test(words)) || isHedged(words) || repeats(words);
  return HAS_MEANING.test(words) && !doubtful;
}

/** Whether the words after 问李娜 can be sent to her as they are. */
export function isPlainQuestion(words: string): boolean {
  return readsAsQuestion(words) && isWholeMessage(words) && !INDIRECT.test(words);
}

/** Reads what follows the recipients: an optional subject, then the message in the user's own characters. */
export function readContent(afterRecipients: string, request: Request): Content {
  const titled = firstMatch(afterRecipients, SUBJECT);
  const topic = titled ? titled.subject : ONLY_SUBJECT.exec(afterRecipients)?.groups?.subject;
  const subject = topic && (unquote(topic) ?? topic);
  if (subject && !titled) return { subject, sure: false, introduced: false };

  const rest = titled?.rest?.replace(LEADING_PAUSE, "") ?? afterRecipients;
  const introduction = INTRODUCTION.exec(rest);
  const { word, pause } = introduction?.groups ?? {};
  const words = rest.slice(introduction?.[0].length).trim();

  const quoted = unquote(words) ?? unquote(stripClosing(words, request.askedPolitely));
  if (quoted?.trim()) return { content: quoted, subject, sure: true, introduced: true };
  if (pause && /[:：=\n]/.test(pause)) {
    const sure = words !== "" && !hasSecondRequest(words) && !hasSecondThought(words);
    return { content: words, subject, sure, introduced: true };
  }

  const plain = (request.courteous ? words.replace(CLOSING_THANKS, "") : words).replace(CLOSING_PLEASE, "");
  const content = request.askedPolitely ? plain.replace(CLOSING_QUESTION, "") : plain;
  // Whatever follows a quotation is an instruction about it: "hello" tomorrow.
  const sure =
    !OPENS_WITH_QUOTE.test(content) &&
    isWholeMessage(content) &&
    (word !== undefined || isDirectSpeech(content, rest, request));
  return { content, subject, sure, introduced: Boolean(word ?? pause) };
}
