import { toDigits } from "./number-words";
import { APOSTROPHE, COLON, everywhere, fragment, pattern, stripAll } from "./patterns";
import { stripClosing } from "./politeness";
import { call, form, type Request, type Understanding } from "./types";

const COMMAND = fragment`(?:calculate|calc|compute|evaluate|work out|solve|do the maths?|(?:quick )?maths?)\b|(?:用|打开)?计算器(?:算|计算)?|计算|运算|核算|算一?算|算一?[个道笔](?:数学题|[数题账])|算出?|求`;
const COMMANDS = pattern`^${COMMAND}(?![了法职助])`;
const AROUND_EXPRESSION = pattern`
  ^(?:${COMMAND}(?:一?下)?|(?:what${APOSTROPHE}s|wats|what (?:is|are|does|do you get for)|what do (?:i|you) get (?:if|when) (?:i|you)|what|how much is|how much|do|total(?: of)?(?=.*\+)|tell me|give me|find|get|know|figure out|the (?:result|value|answer) (?:of|to)|the)\b|告诉我|知道|[把将用]|原价|${COLON}|[,，=])
  |(?:\b(?:equals?(?: to)?|is|is what|for me|make|(?:come|add up|work out) to|give|exactly|again|in total|altogether)|的?(?:结果|值|答案)|(?:一共|总共|合计|总计|共|大概|应该|最后|还)?(?:等于|是|得到?|为|有|剩下?|要)?(?:多少|几)钱?|等于|是|[=＝?？,，])$`;

/** Chat before the sum: "for the invoice, what is…". */
const PREAMBLE = pattern`^.{1,120}(?:\bwhat(?:${APOSTROPHE}s| is)\s|[,，]帮我算一?下?)|^\D{1,80}(?:\b(?:what${APOSTROPHE}s|is|out|calculate|with)\s|[:：,，]|算一?下?|[问看]一?下?)`;

const NUMBER = fragment`-?\d(?:[\d.]|,(?=\d{3}\b)){0,40}|\bpi\b|π|\([^()]{1,80}\)`;
const LIST = fragment`${NUMBER}(?:(?: ?[,，、和与] ?|,? and | )${NUMBER}){1,50}`;
const FRACTIONS: Record<string, number> = { third: 3, quarter: 4, fifth: 5, tenth: 10 };
const AND_ZH = fragment` ?[和与跟] ?`;
const SHARES = fragment`
  (?:(?:evenly|equally) )?(?:(?:by|between|among|amongst|across|into) )?(${NUMBER})(?: [a-z]{3,12}s| people)?(?: (?:evenly|equally))?`;
const SHARES_ZH = fragment`(?:平均|平|均)?分[给成](${NUMBER})个?[人份]|[由给]?(${NUMBER})个?人(?:平分|均分|平均分|分摊|均摊|平摊|分|aa)`;

function items(list: string): string[] {
  return list.match(everywhere(pattern`${NUMBER}`)) ?? [];
}

function average(list: string): string {
  return `(${items(list).join(" + ")}) / ${items(list).length}`;
}

type Rewrite = [RegExp, string | ((whole: string, first: string, second: string) => string)];

/** Applied in order: phrases that reorder their numbers come before the plain operator words. */
const REWRITES: Rewrite[] = [
  [pattern`[$€£¥￥]|\b(?:dollars|euros|the)\b|块钱?|元`, ""],
  [pattern` ?(?:per ?cent(?:age)?\b|％)`, "%"],
  [pattern`\bnegative |负`, "-"],
  [pattern`(${NUMBER})分之(${NUMBER})`, "($2/$1)"],
  [
    pattern`(?:(\d+)|\ban?)[\-\s](third|quarter|fifth|tenth)s? of `,
    (_, count, part) => `${count ?? 1}/${FRACTIONS[part]} * `,
  ],
  [
    pattern`^(${NUMBER}) (?:is what|as an?) ?% of (${NUMBER})$|^(${NUMBER})[是占](${NUMBER})的(?:百分之|百分比)$`,
    "$1$3 / $2$4 * 100",
  ],
  [pattern`^% of (${NUMBER}) is (${NUMBER})$`, "$2 / $1 * 100"],
  [pattern`(?:square root|sqrt|root) (?:of )?(${NUMBER})|根号下? ?(${NUMBER})`, "sqrt($1$2)"],
  [pattern`(${NUMBER}) ?(?:的(?:算术)?平方根|开平?方|开根号)`, "sqrt($1)"],
  [pattern`cube root of (${NUMBER})|(${NUMBER}) ?的立方根`, "$1$2^(1/3)"],
  [pattern`absolute value of (${NUMBER})|(${NUMBER}) ?的绝对值`, "abs($1$2)"],
  [pattern`\b(sin|cos|tan|log|log10|abs|exp|floor|ceil)(?:e|ine)? (?:of )?(${NUMBER})$`, "$1($2)"],
  [pattern`^round (.+) to (\d+) (?:decimals?(?: places?)?|places?|dp)$`, "round($1, $2)"],
  [pattern`^(.+?)[,，]? ?(?:保留|rounded to )(\d+) ?(?:位小数|decimals?(?: places?)?)$`, "round($1, $2)"],
  [
    pattern`(${NUMBER}) ?(?:squared|的平方)|square of (${NUMBER})`,
    (_, a, b) => `${a?.startsWith("-") ? `(${a})` : (a ?? b)}^2`,
  ],
  [pattern` ?(?:cubed|的立方)`, "^3"],
  [
    pattern` ?的 ?(${NUMBER}) ?次[方幂]| (?:raised )?to (?:power (?:of )?)?\s*(${NUMBER})(?:st|nd|rd|th)(?: power)?`,
    "^$1$2",
  ],
  [pattern` (?:(?:raised )?to \s*power(?: of)?|raised to) `, "^"],
  [pattern`(?:average|mean|avg) (?:of )?(${LIST})|(${LIST}) ?的平均[值数]?`, (_, a, b) => average(a ?? b)],
  [
    pattern`^(?:sum|total|add|add up) (?:of )?(${LIST})$|^(${LIST}) ?(?:的总?和|之和|求和|相加|加起来)$`,
    (_, a, b) => items(a ?? b).join(" + "),
  ],
  [
    pattern`^(?:product of|multiply) (${LIST})$|^(${LIST}) ?(?:的乘?积|相乘)$`,
    (_, a, b) => items(a ?? b).join(" * "),
  ],
  [pattern`^add (${NUMBER})% (?:tax |vat |tip )?(?:to|on) (${NUMBER})$`, "$2 plus $1%"],
  [pattern`^add (${NUMBER}) to (${NUMBER})`, "$2 + $1"],
  [pattern`^(?:subtract|take) (${NUMBER}) (?:away )?from (${NUMBER})`, "$2 - $1"],
  [
    pattern`^difference between (${NUMBER}) and (${NUMBER})|^(${NUMBER})${AND_ZH}(${NUMBER})的差`,
    "abs($1$3 - $2$4)",
  ],
  [pattern`^multiply (.+) (?:by|with) `, "$1 * "],
  [
    pattern`^(?:divide|split|share) (${NUMBER}) ${SHARES}$|^(${NUMBER}) (?:divided|split|shared) ${SHARES}$`,
    "$1$3 / $2$4",
  ],
  [pattern`^(?:divide|split) (.+) (?:by|between|among) `, "$1 / "],
  [pattern`^(${NUMBER})[,，]? ?${SHARES_ZH}(?:[,，]?每个?[人份])?$`, "$1 / $2$3"],
  [pattern`^remainder (?:of|when) (.+?) (?:is )?divided by (.+)|^(.+)除以(.+?)的?余数?$`, "$1$3 % $2$4"],
  [
    pattern`^(?:take |knock |subtract |deduct )?(${NUMBER})% (?:off(?: of)?|from|discount on) (${NUMBER})$`,
    "$2 * (1 - $1%)",
  ],
  [pattern`^(${NUMBER}) (?:with|at) (?:a )?(${NUMBER})% (?:off|discount)$`, "$1 * (1 - $2%)"],
  [pattern`^(${NUMBER})[,，]? ?[打的]? ?(?<![\d.])(\d)\.?(\d?) ?折[之以]?后?$`, "$1 * 0.$2$3"],
  [pattern`^(?:increase|raise) (${NUMBER}) by (${NUMBER})%$`, "$1 plus $2%"],
  [pattern`^(?:decrease|reduce|cut) (${NUMBER}) by (${NUMBER})%$`, "$1 minus $2%"],
  // In speech "80 plus 15%" means 15% of the 80.
  [pattern`^(${NUMBER}) ?(?:plus|加上?|增加|增长) ?(${NUMBER})%$`, "$1 * (1 + $2%)"],
  [pattern`^(${NUMBER}) ?(?:minus|less|减[去少]?) ?(${NUMBER})%$`, "$1 * (1 - $2%)"],
  [pattern`% (?:tip |tax )?(?:of|on) `, "% * "],
  [pattern`的 ?(?=${NUMBER}%|\()`, " * "],
  [pattern`的 ?(${NUMBER}) ?倍`, " * $1"],
  [pattern`^half (?:of )?(${NUMBER})|(${NUMBER})的1半`, "$1$2 / 2"],
  [pattern`^(${NUMBER}) ?(?:个|lots of) ?(${NUMBER})$`, "$1 * $2"],
  [pattern`^(?:double|twice) `, "2 * "],
  [pattern` ?(?:\bplus\b|再?加上?) ?`, " + "],
  [pattern` ?(?:\bminus\b|\btake away\b|再?减[去掉]?) ?`, " - "],
  [pattern` ?(?:\btimes\b|\bmultiplied by\b|再?乘[以上]?|(?<=[\d)] ?)x(?= ?[\d(])) ?`, " * "],
  [pattern` ?(?:\b(?:divided|devided) by\b|\bover\b|再?除以?) ?`, " / "],
  [pattern` (?:mod|modulo) `, " % "],
];
const PERCENT_ZH = everywhere(pattern`百分之([\d.零一二三四五六七八九十百点]+)`);
/** "Then" in 3加5再乘2 puts what came before in brackets. */
const THEN = pattern`^(.+?)(?:[,，]? ?(?:再|然后再?)|,? then )(?=[乘除]|times|divided|multiplied)`;

const NAME = everywhere(
  pattern`(?<![a-z])(?:abs|round|min|max|sqrt|sin|cos|tan|log10|log|exp|floor|ceil|pi|e)(?![a-z])`,
);
const ONLY_MATHS = /^[\d\s.,+\-*/%^()[\]{}【】×÷−·√π⁄]*$/;
const OPERATION = /[\d)\]π][\s]*[-+*/%^×÷−·]|[a-z]\d*\s*\(|[√²³]|(?:pi|e)\s*[-+*/^]/;
const DATE_OR_PHONE = /^\d{4}[-/]\d{1,2}[-/]\d{1,2}$|^\d{1,2}\/\d{1,2}\/\d{4}$|^\d{3}-\d{3,4}-\d{4}$/;

function isMaths(expression: string): boolean {
  return ONLY_MATHS.test(expression.normalize("NFKC").toLowerCase().replace(NAME, ""));
}

function fromWords(words: string): string {
  const plain = words.replace(/[！-～]/g, (wide) => wide.normalize("NFKC")).toLowerCase();
  const digits = toDigits(plain.replace(PERCENT_ZH, "$1%")).replace(THEN, "($1) ");
  return REWRITES.reduce(
    (text, [phrase, by]) =>
      (typeof by === "string"
        ? text.replace(everywhere(phrase), by)
        : text.replace(everywhere(phrase), by)
      ).trim(),
    digits,
  );
}

export function calculation(request: Request): Understanding | null {
  const commanded = COMMANDS.test(request.text);
  const words = stripAll(stripClosing(request.text, true), AROUND_EXPRESSION);
  const expression = isMaths(words) ? words : fromWords(words);
  const hasOperation = /[²³]/.test(expression) || OPERATION.test(expression.normalize("NFKC").toLowerCase());
  if (expression && isMaths(expression) && (commanded || (hasOperation && !DATE_OR_PHONE.test(expression)))) {
    return call("execute_calculation", { expression });
  }
  if (!commanded) return null;
  // The calculator explains a formula with an unknown name better than an empty form would.
  const isFormula = /\d/.test(words) && /[-+*/^(]/.test(words) && !/[a-z] [a-z]|\p{Script=Han}/iu.test(words);
  return (isFormula ? call : form)("execute_calculation", { expression: words });
}

/** The last resort, since "is 1/15 free" has the same look. */
export function calculationAfterChat(request: Request): Understanding | null {
  const understood = PREAMBLE.test(request.text)
    ? calculation({ ...request, text: request.text.replace(PREAMBLE, "") })
    : null;
  return understood?.kind === "call" ? understood : null;
}
