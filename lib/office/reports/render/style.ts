// Every rule for the screen stays inside .report, since the preview puts it into our own page.

const SCREEN = `
.report { --ink: #1b1b1f; --muted: #62626d; --line: #e4e4e8; --edge: #8f8f9b; --tint: #f3f3f5; --link: #4547c9;
  container-type: inline-size; color: var(--ink); overflow-wrap: anywhere;
  font: 15px/1.6 system-ui, -apple-system, "Segoe UI", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif; }
@media screen and (prefers-color-scheme: dark) {
  .report { --ink: #ececf0; --muted: #a0a0ab; --line: #33333b; --edge: #6f6f7b; --tint: #27272d; --link: #a3a6ff; }
}
.report :is(p, ul, ol, pre, blockquote, figure, hr, .wide) { margin: 0.75em 0 0; }
.report :is(h1, h2, h3, h4, h5, h6) { margin: 1.4em 0 0; font-size: 1em; font-weight: 600; line-height: 1.3; break-after: avoid; }
.report h1 { margin: 0; font-size: 1.7em; letter-spacing: -0.01em; }
.report h2 { margin-top: 1.7em; font-size: 1.2em; }
.report strong { font-weight: 600; }
.report :is(.byline, .note, figcaption) { margin-top: 0.4em; color: var(--muted); font-size: 0.85em; }
.report .note { break-before: avoid; }
.report a { color: var(--link); text-decoration: underline; }
.report :is(ul, ol) { padding-left: 1.6em; list-style: revert; }
.report li, .report li > :is(ul, ol) { margin-top: 0.2em; }
.report .task-list-item { list-style: none; }
.report blockquote { padding-left: 0.9em; border-left: 2px solid var(--line); color: var(--muted); }
.report hr { border: 0; border-top: 1px solid var(--line); }
.report :is(code, pre) { border-radius: 4px; background: var(--tint); font-family: ui-monospace, Consolas, monospace; }
.report code { padding: 0.1em 0.25em; font-size: 0.88em; }
.report pre { padding: 0.7em; white-space: pre-wrap; }
.report pre code { padding: 0; }
.report .wide { overflow-x: auto; }
.report table { width: 100%; border-collapse: collapse; font-size: 0.9em; line-height: 1.4; font-variant-numeric: tabular-nums; }
.report :is(th, td) { padding: 0.45em 0.6em; border-bottom: 1px solid var(--line); vertical-align: top; overflow-wrap: break-word; }
.report :is(th, td):first-child { padding-left: 0; }
.report :is(th, td):last-child { padding-right: 0; }
.report th { border-color: var(--edge); font-weight: 600; vertical-align: bottom; word-break: keep-all; }
.report col { width: auto; }
.report td.text { min-width: 5.5em; }
.report th:not([align], .amount) { text-align: left; }
.report .amount { text-align: right; }
.report td:is(.amount, .date) { white-space: nowrap; }
.report .totals td { border-top: 1.5px solid var(--edge); border-bottom: 0; font-weight: 600; }
.report figure { margin-block: 1.1em; }
.report figcaption { margin-bottom: 0.6em; }
.report svg { display: block; }
.report .narrow { display: none; }
@container (width < 520px) {
  .report .narrow { display: block; }
  .report .full { display: none; }
}`;

/** Whatever page it stands in, only the report is printed, and nothing around it scrolls or clips. */
const PRINT = `
@page { size: A4; margin: 20mm 18mm; @bottom-center { content: counter(page); color: #62626d; font: 9pt sans-serif; } }
@media print {
  :has(.report) { all: revert !important; display: block !important; margin: 0 !important; color-scheme: light !important; }
  :has(.report) > :not(.report, :has(.report)) { display: none !important; }
  .report { font-size: 10.5pt; print-color-adjust: exact; }
  .report .wide { overflow: visible; }
  .report :is(tr, figure) { break-inside: avoid; }
  .report .totals { break-before: avoid; }
  .report td.text { overflow-wrap: anywhere; }
  .report .dense { font-size: 7.5pt; }
  .report .dense :is(th, td) { padding-inline: 0.3em; }
}`;

export const REPORT_STYLE: string = SCREEN + PRINT;

export const PAGE_STYLE = `
html { color-scheme: light dark; }
body { max-width: 46rem; margin: 0 auto; padding: 3rem 1.25rem; }`;
