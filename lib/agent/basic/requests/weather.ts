import { MOST_FORECAST_DAYS } from "@/lib/office/connectors/weather/get-weather";
import { DAY_MS, dayIn } from "@/lib/platform/dates/zone";
import { datesIn, replaceDates } from "./dates";
import { APOSTROPHE, firstMatch, fragment, pattern, stripAll } from "./patterns";
import { stripClosing } from "./politeness";
import { call, form, type Request, type Understanding } from "./types";

const WEATHER = fragment`weather(?: forecast)?|temperature`;
const ASK = fragment`(?:what|how)(?:${APOSTROPHE}s| is| will)|show(?: me)?|check|get|tell me|give me|look up`;
const IN_PLACE = fragment`(?: (?:in|for|at) (?<place>.+))?`;
const SHAPES = [
  pattern`^(?:${ASK} )?(?:the )?(?:${APOSTROPHE}s )?${WEATHER}(?: (?:going to )?be)?(?: like)?(?: for| on)?${IN_PLACE}$`,
  pattern`^(?:will it|is it(?: going to)?) (?:rain|snow)(?:ing)?(?: on)?${IN_PLACE}$`,
  pattern`^(?:${ASK} )?(?:the )?(?<place>[\p{L},]+(?: [\p{L},]+)?) weather(?: forecast)?$`,
  pattern`^(?:查询?|看看?)?(?:一?下)?(?<place>.{0,20}?) ?的? ?(?:天气(?:预报|情况)?|气温)是?(?:怎么?样|如何|好吗|多少度?)?$`,
  pattern`^(?<place>.{0,20}?) ?(?:会不会下|会下|会?有)[雨雪]吗?$`,
];
const AROUND_PLACE = pattern`^(?:在|的|,)|(?:\b(?:on|for|like|right now|now)|的|现在|,)$`;
/** "Find documents about weather" and 搜索天气 are searches. */
const NOT_A_PLACE = pattern`\b(?:about|find|search|my|bad|nice|good)\b|搜索|查找|关于|我的|文[件档]|邮件`;
const FAHRENHEIT = pattern` (?:in )?fahrenheit\b|华氏度?`;

/** "What's the weather in Paris tomorrow?" */
export function weather(request: Request): Understanding | null {
  const sentence = stripClosing(request.text, true);
  if (!/weather|temperature|rain|snow|天[气氣]|[气氣][温溫]|[雨雪]/i.test(sentence)) return null;
  const dates = datesIn(sentence, request);
  const text = replaceDates(sentence, dates, () => " ")
    .replace(FAHRENHEIT, "")
    .replace(/\s+/g, " ")
    .trim();
  const found = firstMatch(text, SHAPES);
  const place = found && stripAll(found.place ?? "", AROUND_PLACE);
  if (place === undefined || NOT_A_PLACE.test(place)) return null;

  const last = dates.at(-1)?.span.to.slice(0, 10);
  const days = last && 1 + (Date.parse(last) - Date.parse(dayIn(request.now, request.timeZone))) / DAY_MS;
  const isForecast = !last || (Number(days) >= 1 && Number(days) <= MOST_FORECAST_DAYS);
  const unit = FAHRENHEIT.test(sentence) ? "fahrenheit" : undefined;
  return (place && isForecast ? call : form)("get_weather", {
    place,
    days: isForecast ? days : undefined,
    unit,
  });
}
