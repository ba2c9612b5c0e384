import { isPlainQuestion, readContent } from "./message-content";
import { BARE_FILE, FILE, pathOf, readExtras } from "./message-extras";
import { COLON, firstMatch, fragment, HAN, PAUSE, pattern, QUOTED } from "./patterns";
import { namesOf, peopleAt } from "./people";
import { stripClosing } from "./politeness";
import { call, form, type Request, type Understanding } from "./types";

const SEND = fragment`send|write|drop|shoot|leave|compose|fire off|send off|send out|new`;
const A_MESSAGE = fragment`
  (?:an? |another |this |the following |the (?=message))?(?:(?:quick|short|brief|new|internal|direct|little) ){0,2}
  (?:messages?|msg|note|e-?mail|mail|dm|line|text|ping|reminder|heads[\-\s]up)\b`;
const SEND_ZH = fragment`(?:发送?|传送?|写|留|回)(?:一下)?(?:一?[个条封份则]|以下|如下)?`;
const MESSAGE_ZH = fragment`(?:内部|站内|电子)?(?:消息|信息|讯息|邮件|私信|私讯|短信|通知|留言|信|言|e-?mail)`;
const GREETING = fragment`hi|hello|thanks|thank you|good morning|happy birthday|congrats|congratulations`;
const BY_MEDIUM = fragment`(?:by|via|over|through) (?:e-?mail|internal message)`;
const A_THING_ZH = fragment`的[^了]{1,6}|通知|文件|文档|报告|资料|合同|方案|表格?|链接`;
const GAP_THEN_SENTENCE = fragment`\s(?!.*${A_THING_ZH}$)`;

interface Shape {
  before: RegExp;
  /** What must follow the recipients. */
  after?: RegExp;
  /** The words can only be a request for a message, whoever is named. */
  explicit?: true;
  /** "ask Mira if she is free" has to be reworded, unless a colon or quotes give the wording. */
  needsWording?: true;
  /** A Chinese question reads the same whether it is reported or asked, so it needs no rewording. */
  asks?: true;
  /** "To Mira:" is a message and "To do:" is not. */
  colleaguesOnly?: true;
}

const SHAPES: Shape[] = [
  { before: pattern`^(?:${SEND} )?${A_MESSAGE} (?:to|for) `, explicit: true, colleaguesOnly: true },
  // "reminder for Monday: …" and "note to self: …" have the same shape, but name nobody.
  { before: pattern`^(?!(?:new )?(?:note|reminder)\b)(?:${SEND} )?${A_MESSAGE} to `, explicit: true },
  { before: pattern`^(?:${SEND}|give) `, after: pattern`^ ${A_MESSAGE}`, explicit: true },
  { before: pattern`^let `, after: pattern`^ know\b`, explicit: true },
  { before: pattern`^(?:tell|tel|notify|inform|say to|write to|reply to) ` },
  { before: pattern`^(?:message|msg|e-?mail|mail|dm|pm|ping|text) ` },
  // Without the colon, "im Sam" is an introduction.
  { before: pattern`^(?:im|chat|contact) `, colleaguesOnly: true, after: pattern`^(?= ?${COLON})` },
  { before: pattern`^remind `, after: pattern`^(?= that\b)` },
  { before: pattern`^(?:ask|remind|send(?: this| the following)? to|send|write) `, needsWording: true },
  { before: pattern`^to `, colleaguesOnly: true, after: pattern`^(?= ?${COLON})` },
  { before: pattern`^(?=@)` },
  {
    before: pattern`^(?:给|向|跟) ?`,
    after: pattern`^ ?(?:${SEND_ZH} ?${MESSAGE_ZH}(?:过去)?|[带捎传][个句]?(?:话|口信)|打[个声]招呼|[提报]个[醒信])`,
    explicit: true,
  },
  {
    before: pattern`^(?:用邮件|发消息|发邮件)?(?:跟|和|对|给|同) ?`,
    after: pattern`^ ?(?:说|讲)(?!话|解|说|讲|好了|明[^天早晚年日])(?:一[下声句]|[声句]|下(?![午周个班次月]))?`,
  },
  { before: pattern`^${SEND_ZH} ?${MESSAGE_ZH} ?(?:给|到|至) ?`, explicit: true },
  {
    before: pattern`^(?:${SEND_ZH}${MESSAGE_ZH} ?${PAUSE}? ?)?(?:收件人|接收人)(?:是|为|${COLON})? ?`,
    explicit: true,
  },
  {
    before: pattern`^(?:${SEND} )?${A_MESSAGE} ?${PAUSE}? ?(?:to(?:_user)?|recipient) ?[:：=] ?`,
    explicit: true,
  },
  {
    before: pattern`^(?:用|通过|${SEND_ZH})?${MESSAGE_ZH}?(?:告诉|通知|转告|告知|私信|私聊|回复|答复|知会)(?:一?[下声])? ?`,
    after: pattern`^(?:一[下声])?`,
  },
  // After a gap come words; without one, 给李娜发改好的合同 names a thing to send.
  { before: pattern`^给 ?`, after: pattern`^ ?发送?(?:一?[下句个条])?(?=${GAP_THEN_SENTENCE})` },
  { before: pattern`^发送?给 ?`, after: pattern`^(?=${GAP_THEN_SENTENCE})` },
  { before: pattern`^给 ?`, after: pattern`^ ?发送?(?:一?[句个条](?= ?[:："“「]))?`, needsWording: true },
  {
    before: pattern`^${SEND_ZH}${MESSAGE_ZH}(?: ?${COLON} ?| )`,
    colleaguesOnly: true,
    after: pattern`^(?=[\s,，])`,
  },
  { before: pattern`^(?:${SEND_ZH})?${MESSAGE_ZH} `, needsWording: true },
  { before: pattern`^(?:提醒|叮嘱|嘱咐)(?:一?下)? ?`, colleaguesOnly: true, after: pattern`^(?:一下)?` },
  {
    before: pattern`^(?:问一?问|询问|问)(?:一?下)? ?`,
    after: pattern`^(?:一下)?`,
    needsWording: true,
    asks: true,
  },
  {
    before: pattern`^(?:发送?给|提醒|催一?催|催促?|联系)(?:一?下)? ?`,
    after: pattern`^(?:一下)?`,
    needsWording: true,
  },
];

/** The words come first: send "on my way" to Mira. */
const WORDS_FIRST = [
  pattern`^(?:send|say|e-?mail|message) (?:(?:the |this )?${A_MESSAGE} (?:saying |that says |with (?:the )?(?:text|content) )?)?(?<words>${QUOTED}) to (?<who>.+)`,
  pattern`^${SEND} ${A_MESSAGE} saying (?<words>.{1,300}) to (?<who>\S+(?: \S+)?)$`,
  pattern`^say (?<words>${GREETING}) to (?<who>.+)`,
  pattern`^(?:把|将|发送?)(?:消息)? ?(?<words>${QUOTED}) ?(?:发送?)?给 ?(?<who>.+)`,
];
/** The file comes first: send report.pdf to Mira. */
const FILE_FIRST = [
  pattern`^(?<verb>send|e-?mail|mail) ${FILE} to (?<who>.+)`,
  pattern`^[把将] ?${FILE} ?(?:作为附件)?(?<verb>(?:用|通过)邮件发送?|发邮件|发送?)给 ?(?<who>.+)`,
  pattern`^(?<verb>发送?) ?${FILE} ?给 ?(?<who>.+)`,
  pattern`^给 ?(?<who>.{2,40}?) ?(?<verb>发送?)(?:一?[下份个])? ?(?!${MESSAGE_ZH})${FILE}$`,
];
const NO_RECIPIENT = pattern`
  ^(?:send|write|compose|draft) ${A_MESSAGE}|^(?:给[^我].{0,20}?)?(?:发送?|写)(?:一?[个条封])?${MESSAGE_ZH}(?![了过的])`;
const MEDIUM = pattern`^,? ${BY_MEDIUM}`;
const POINTS_AHEAD = pattern`^ ?(?:(?:with )?(?:this|the following|these words|as follows)|with|这句话?|这段话|[以如]下(?:内容)?)(?= ?[:："“])`;
const EMAIL = pattern`\b(?:e-?)?mail\b|邮件`;
const INTERNAL = pattern`\binternal\b|内部|站内`;
const GIVES_WORDING = pattern`^ ?[:："“「']`;
const GREETS = pattern`^ ?${GREETING}[.!]?$`;
const STARTS_WITH_HAN = pattern`^${HAN}`;
const TELLS = pattern`^(?:tell?|告诉)`;
const SENDS = pattern`^(?:send|e-?mail|mail) `;
const PURPOSE = pattern`^ to (?!say\b|tell\b|let (?:him|her|them) know)`;
const ABOUT_THE_PAST = pattern`^(?:了[吗没么]|过|的)`;

function channelOf(command: string): string | undefined {
  if (EMAIL.test(command)) return "email";
  return INTERNAL.test(command) ? "internal" : undefined;
}

function readShape(shape: Shape, request: Request): Understanding | null {
  const before = shape.before.exec(request.text)?.[0];
  if (before === undefined) return null;
  const { found, rest } = peopleAt(request.text.slice(before.length), request.people);
  const after = shape.after ? shape.after.exec(rest)?.[0] : "";
  if (found.length === 0 || after === undefined) return null;
  const medium = MEDIUM.exec(rest.slice(after.length))?.[0] ?? "";
  const following = rest.slice(after.length + medium.length);
  const sendsFile = SENDS.test(before) && BARE_FILE.test(following);
  const { extras, rest: words } = readExtras(sendsFile ? ` with${following}` : following, request);
  const tail = words.replace(POINTS_AHEAD, "");
  if (ABOUT_THE_PAST.test(tail)) return null;

  // A message needs some text, and a file's name puts no words in the user's mouth.
  const isFileAlone = "attachments" in extras && stripClosing(tail, request.askedPolitely) === "";
  const { content, subject, sure, introduced } = readContent(
    isFileAlone ? `: ${extras.attachments}` : tail,
    request,
  );
  const allKnown = found.every(({ known }) => known);
  if (!allKnown && shape.colleaguesOnly) return null;
  const tells = TELLS.test(before);
  // "email settings" and "send flowers" name nobody.
  const looksLikeName = found.every(({ name }) => !/^\p{Ll}/u.test(name)) || tells;
  if (!allKnown && !shape.explicit && !introduced && !looksLikeName) return null;
  const givesWording = GIVES_WORDING.test(tail) || ("attachments" in extras && introduced);
  if (!allKnown && shape.needsWording && !givesWording) return null;

  const input = {
    to_user: namesOf(found),
    ...extras,
    content,
    subject,
    channel: channelOf(before + after + medium),
  };
  // "email Sam to confirm the date" gives the purpose of a message, not its words.
  const isPurpose = !tells && PURPOSE.test(tail);
  // Chinese has no spaces to show where 给李娜发消息 ends, so what follows may go on with the sentence.
  const runsOn = Boolean(shape.explicit) && !introduced && STARTS_WITH_HAN.test(tail);
  const worded = givesWording || GREETS.test(tail) || !(shape.needsWording || isPurpose || runsOn);
  const addressed = allKnown || shape.explicit || introduced || tells;
  const asked = shape.asks && allKnown && isPlainQuestion(content ?? "");
  return (asked || (sure && worded && addressed) ? call : form)("send_message", input);
}

function readWordsFirst(request: Request): Understanding | null {
  const { words, who } = firstMatch(request.text, WORDS_FIRST) ?? {};
  if (!words || !who) return null;
  const { found, rest } = peopleAt(who, request.people);
  const { content, sure } = readContent(` saying ${words}`, {
    ...request,
    askedPolitely: false,
    courteous: false,
  });
  const command = request.text.slice(0, request.text.indexOf(words)) + rest;
  const complete =
    found.length > 0 && stripClosing(rest.replace(MEDIUM, "").slice(0, 50), request.askedPolitely) === "";
  // Without quotes, the last "to" may belong to the message: "saying come to lunch".
  const certain = found.every(({ known }) => known) || content !== words;
  const input = { to_user: namesOf(found), content, channel: channelOf(command) };
  return (sure && complete && certain ? call : form)("send_message", input);
}

/** Puts the file where the other shapes expect it, after the recipients. */
function withFileLast(request: Request): Request {
  const { verb = "", file, who = "" } = firstMatch(request.text, FILE_FIRST) ?? {};
  const { found, rest } = peopleAt(who, request.people);
  if (!file || found.length === 0) return request;
  const medium = MEDIUM.exec(rest)?.[0] ?? "";
  const [kind, names] = [
    EMAIL.test(verb + medium) ? "an email" : "a message",
    who.slice(0, who.length - rest.length),
  ];
  return {
    ...request,
    text: `send ${kind} to ${names} attaching "${pathOf(file)}"${rest.slice(medium.length)}`,
  };
}

export function sendMessage(asked: Request): Understanding | null {
  const request = withFileLast(asked);
  for (const shape of SHAPES) {
    const understood = readShape(shape, request);
    if (understood) return understood;
  }
  const command = NO_RECIPIENT.exec(request.text)?.[0];
  return readWordsFirst(request) ?? (command ? form("send_message", { channel: channelOf(command) }) : null);
}
