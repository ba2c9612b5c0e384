import { APOSTROPHE, fragment, HAN, pattern } from "./patterns";

// "tell Sam the room is free" gives the words to send; "tell Sam the room number" names something to look up.
// Words count as a message only on a positive sign, so an unknown verb costs a form and never a wrong message.

const DETERMINER = fragment`the|an?|my|our|your|his|her|their|\w{1,30}['’]s`;
const AUXILIARY = fragment`is|are|was|were|am|has|have|had|will|can|cannot|could|would|should|must|may|do|does|did|[a-z]{2,6}n['’]t|(?:do|ca|wo|is|did)nt`;
const COMMON_VERB = fragment`
  (?:work|look|sound|seem|need|start|end|begin|move|open|close|arrive|ship|want|expire|run|come)s?
  |got|went|came|left|goes|took|made|ran|said|says|sent|broke|won|lost|done|ready|[a-z]{2,30}ed`;
const CONTRACTION = fragment`['’](?:re|ll|ve|m)\b|['’]s (?:[a-z]{2,20}ing$|(?:here|on|in|at|off|out|up|down|over|not|fine|late|back)\b)`;
const SPEECH_OPENING = fragment`
  i|im|we|you|he|she|they|(?:it|that|there|let)${APOSTROPHE}s|hi|hello|hey|bye|yes|no|ok(?:ay)?|sure|thanks?|thx|sorry|please|pls|welcome
  |congrat\w{1,10}|happy|(?:good|great)(?! news$)|nice|well done|see (?:you|u)|running|go ahead
  |(?:call|ping|meet|text|check|review|send|bring|join|take|sign|read|approve|fix) (?:me|us|it|this|${DETERMINER})`;
const SPEECH_EN = fragment`
  ^${SPEECH_OPENING}\b|\b${AUXILIARY}\b|(?<!\b${DETERMINER} )\b${COMMON_VERB}\b|${CONTRACTION}|[?!]$|^\p{So}`;

const PARTICLE_ZH = fragment`[了是很不没在要请吧啦好已别都还就谢吗]|[！!]$|可以|需要|记得|麻烦|帮[我忙]|辛苦|恭喜|加油|快乐|抱歉`;
const COMMON_VERB_ZH = fragment`
  [有来去到见改带]|参加|准备|确认|查收|审批|签字|回复|更新|取消|推迟|延期|提前|开始|结束|完成|通过|同意|照常|暂停|开会|放假|加班|出[发差]|集合|提?交|[\d一二两三四五六七八九十]点`;
/** The verbs in 报告提交的时间 and 开会地点 only describe the thing to be told. */
const NAMES_A_FACT_ZH = pattern`(?:时间|日期|地点|地址|号码|密码|进度|内容|名单|情况|结果|消息|的人)$(?<![没有改换].{2,3})`;
/** Chinese leaves the question word in place, so 告诉李娜会议几点开始 is "tell her when it starts". */
const EMBEDDED_QUESTION_ZH = pattern`几[点号个天楼时]|[周期拜]几|什么|啥|哪|谁|多少|多久|怎[么样]|如何|是否|是不是|有没有`;
/** Chinese needs no verb to say what happens when: 周五团建. */
const DAY_ZH = fragment`[今明后][天晚早]|[本这下]?(?:周|星期|礼拜)[一二三四五六日天]|[上下]午|中午|晚上|\d{1,2}[号日]`;
const EVENT_ZH = fragment`
  团建|聚餐|培训|面试|体检|值班|上班|休息|请假|调休|停[电水网]|上线|发[布版货]|评审|验收|维护|检修|升级|盘点|搬家|大扫除|演[习练示]|考试|吃饭|截止|[例年周晨]会`;
const DAY_AND_EVENT_ZH = fragment`^${DAY_ZH}[^的]{0,10}${EVENT_ZH}[。.]?$`;
const SPEECH = pattern`${SPEECH_EN}|${PARTICLE_ZH}|${COMMON_VERB_ZH}|${DAY_AND_EVENT_ZH}`;
/** A comma does not part a verb from its object, so what follows 通知李娜， is the message. */
const CLAUSE_ZH = pattern`^(?![用通以按]|尽快|马上|立[刻即]|赶[紧快]|现在)(?:(?!的)${HAN}|\d){5,30}[。.]?$`;
/** 问李娜什么好 and 问李娜有没有用 wonder about the asking itself. */
const NOT_FOR_THEM_ZH = pattern`^点?(?:什么|啥)(?!时候)|有没有用|合适|不太?好|[,，;；]|了[吗没]`;

/** Whether words that nothing introduces read as a sentence that could be sent as it is. */
export function readsAsSpeech(words: string, afterComma: boolean): boolean {
  const isSentence = SPEECH.test(words) || (afterComma && CLAUSE_ZH.test(words));
  return isSentence && !NAMES_A_FACT_ZH.test(words) && !EMBEDDED_QUESTION_ZH.test(words);
}

export function readsAsQuestion(words: string): boolean {
  return EMBEDDED_QUESTION_ZH.test(words) && !NOT_FOR_THEM_ZH.test(words);
}
