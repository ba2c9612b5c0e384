import { Outline, type Reading } from "./outline";

const FENCE_OR_HEADING = /^(?:(```|~~~)|(#{1,6}) +(\S.*)|(\S.{0,200})\r?\n(={3,}|-{3,}) *$)/gm;
const FRONT_MATTER = /^---\r?\n[^]{0,2000}?\n---\r?\n/;

export function readPlain(text: string): Reading {
  return { sections: [{ text }] };
}

/** Many programs write Chinese as \u4e2d, which nobody could read or find. */
export function readJson(text: string): Reading {
  return readPlain(
    text.replace(/\\\\|\\u((?!00[0-9])[\da-f]{4})/gi, (escape, code?: string) =>
      code ? String.fromCharCode(parseInt(code, 16)) : escape,
    ),
  );
}

/** The text stays exactly as it was written. */
export function readMarkdown(text: string): Reading {
  const outline = new Outline();
  const frontMatter = FRONT_MATTER.exec(text)?.[0] ?? "";
  outline.title = /^title: *["']?(.*[^"'\s])/m.exec(frontMatter)?.[1];
  let [written, openFence] = [0, ""];
  for (const { 1: fence, 2: marks, 3: marked, 4: underlined, 5: line, index } of text.matchAll(
    FENCE_OR_HEADING,
  )) {
    if (fence) openFence = openFence === fence ? "" : openFence || fence;
    if (fence || openFence || index < frontMatter.length) continue;
    outline.write(text.slice(written, index));
    written = index;
    outline.startHeading(marks?.length ?? (line![0] === "=" ? 1 : 2), (marked ?? underlined!).trim());
  }
  outline.write(text.slice(written));
  return outline;
}
