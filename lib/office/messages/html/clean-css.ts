// A mail's styles, less whatever could fetch something or upset its frame.

const FETCHING = /(?:url|src|image|image-set)\([^)]*\)?/gi;
/** Rules that fetch, and the mail's own dark theme, which would be laid over our light paper. */
const UNWANTED = /@import[^;]*;?|@font-face|prefers-color-scheme/gi;
/** The frame is as tall as its content, so content that is as tall as the frame would grow for ever. */
const FRAME_HEIGHTS = /(?<![\d.])[\d.]+[dsl]?v(?:h|b|min|max)\b/gi;

export function cleanCss(css: string): string {
  return (
    css
      // An escape can spell any word, and a "<" could end the style element.
      .replace(/<!--|-->|[\\<]/g, " ")
      .replace(FETCHING, " none ")
      .replace(UNWANTED, (rule) => (/^@import/i.test(rule) ? " " : "left-out"))
      .replace(FRAME_HEIGHTS, "auto")
  );
}

/** The text of its style elements. Those inside comments are meant for Outlook alone. */
export function styleSheetsOf(html: string): string {
  const found = html.matchAll(/<!--.*?(?:-->|$)|<style\b[^<>]*>(.*?)(?:<\/style|$)/gis);
  return [...found].map(([, css = ""]) => css).join("\n");
}
