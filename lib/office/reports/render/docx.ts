import {
  AlignmentType,
  Document,
  Footer,
  type IStylesOptions,
  Packer,
  PageNumber,
  Paragraph,
  TextRun,
} from "docx";
import { ChartRun, type ChartRunOptions } from "docx/charts";
import { htmlToContent } from "docx/html";
import { COLOURS } from "../../data/draw-chart";
import type { Chart } from "../../data/shapes";
import type { Report } from "../report";
import { captionOf } from "../wording";
import { blocksOf, TEXT_WIDTH } from "./blocks";

const FONT = { ascii: "Calibri", hAnsi: "Calibri", cs: "Calibri", eastAsia: "Microsoft YaHei" };
const [INK, MUTED] = ["1B1B1F", "62626D"];
const A4 = {
  size: { width: "210mm", height: "297mm" },
  margin: { top: "20mm", bottom: "20mm", left: "20mm", right: "20mm" },
} as const;

const STYLESHEET = `
table { width: 100%; border-collapse: collapse; font-size: 9.5pt; }
table.dense { font-size: 7pt; }
tr { break-inside: avoid; }
th, td { padding: 3pt 4pt; border-bottom: 0.5pt solid #d9d9de; }
.dense th, .dense td { padding: 2pt; }
th { background: #f3f3f5; border-bottom: 1pt solid #8f8f9b; }
th:not([align]):not(.amount) { text-align: left; }
code { font-family: Consolas; }
blockquote { color: #${MUTED}; }
.amount { text-align: right; }
.totals td { font-weight: bold; border-top: 1pt solid #8f8f9b; }`;
const STYLE_MAP = {
  "p.byline": "Note",
  "p.note": "Note",
  p: "BodyText",
  h1: "Title",
  h2: "Heading1",
  h3: "Heading2",
  h4: "Heading3",
};

/** Sizes are in half points, and spacing in twentieths of a point. */
const heading = (size: number, before: number) => ({
  run: { size, bold: true, color: INK },
  paragraph: { keepNext: true, spacing: { before, after: 100 } },
});

const STYLES: IStylesOptions = {
  default: {
    document: { run: { font: FONT, size: 21, color: INK, language: { eastAsia: "zh-CN" } } },
    ...{
      title: heading(40, 0),
      heading1: heading(28, 360),
      heading2: heading(23, 240),
      heading3: heading(21, 200),
    },
  },
  paragraphStyles: [
    {
      id: "BodyText",
      name: "Body Text",
      basedOn: "Normal",
      paragraph: { spacing: { before: 80, after: 120, line: 276 } },
    },
    {
      id: "Note",
      name: "Note",
      basedOn: "Normal",
      run: { size: 18, color: MUTED },
      paragraph: { spacing: { before: 80, after: 80 } },
    },
  ],
};

function formatFor(digits: string, unit = ""): string {
  if (unit === "%") return "0.0%";
  const quoted = unit.replace(/["\\]/g, "");
  return !quoted ? digits : /\p{Sc}$/u.test(unit) ? `"${quoted}"${digits}` : `${digits}" ${quoted}"`;
}

function chartOptions({ kind, labels, series, unit, over_time }: Chart): ChartRunOptions {
  const values = series.flatMap((one) => one.values).map((value) => value ?? 0);
  const hasSmallSteps = values.every((value) => Math.abs(value) < 10);
  // Left to itself, Word starts the axis near the values, which makes small differences look large.
  const fromZero =
    values.some((value) => value > 0) && values.every((value) => value >= 0) ? { minimum: 0 } : {};
  const sized = (height: number) => ({ categories: labels, transformation: { width: TEXT_WIDTH, height } });
  const colours = COLOURS.map((colour) => colour.slice(1));
  if (kind === "pie") {
    const slices = [{ ...series[0]!, colors: colours.slice(0, labels.length) }];
    return {
      ...sized(260),
      type: "pie",
      series: slices,
      legend: { position: "right" },
      dataLabels: { percentage: true, position: "outsideEnd" },
    };
  }
  const common = {
    series: series.map((one, index) => ({ ...one, color: colours[index] })),
    legend: series.length > 1 && { position: "top" as const },
    valueAxis: {
      ...fromZero,
      numberFormat: formatFor(hasSmallSteps ? "General" : "#,##0", unit),
    },
  };
  if (kind === "line" || over_time)
    return {
      ...sized(280),
      ...common,
      ...(kind === "line"
        ? { type: "line", markers: labels.length <= 40 }
        : { type: "column", gapWidth: 60 }),
    };
  return {
    ...{
      ...sized(Math.min(800, 80 + labels.length * (12 + 16 * series.length))),
      ...common,
      type: "bar",
      gapWidth: 50,
    },
    categoryAxis: { reverseOrder: true },
  };
}

/** A chart of Word's own, whose numbers can be edited there. */
function chartParagraphs(chart: Chart): Paragraph[] {
  const drawing = new ChartRun({ ...chartOptions(chart), title: undefined, chartArea: { border: "none" } });
  return [
    new Paragraph({ style: "Note", keepNext: true, text: captionOf(chart) }),
    new Paragraph({ spacing: { after: 120 }, children: [drawing] }),
  ];
}

export function toDocx(report: Report): Promise<Buffer> {
  const children = blocksOf(report).flatMap((block) =>
    typeof block === "string"
      ? htmlToContent(block, { stylesheet: STYLESHEET, styleMap: STYLE_MAP })
      : chartParagraphs(block),
  );
  const pageNumber = new Paragraph({
    style: "Note",
    alignment: AlignmentType.CENTER,
    children: [new TextRun({ children: [PageNumber.CURRENT] })],
  });
  const document = new Document({
    ...{ title: report.title, creator: report.author, lastModifiedBy: report.author, styles: STYLES },
    sections: [
      { properties: { page: A4 }, footers: { default: new Footer({ children: [pageNumber] }) }, children },
    ],
  });
  return Packer.toBuffer(document);
}
