// From a mail's HTML to a page that runs nothing and fetches nothing from elsewhere.
import sanitizeHtml, { type Attributes, type Tag } from "sanitize-html";
import { AppError } from "@/lib/platform/errors";
import { cleanCss, styleSheetsOf } from "./clean-css";

const MOST_CHARACTERS = 2_000_000;
/** The parser's time grows with the square of the depth. */
const MOST_DEPTH = 500;
const WIDER_THAN_A_PHONE = 340;

const TAGS = [
  ...sanitizeHtml.defaults.allowedTags,
  ..."body img font center big strike del ins tt".split(" "),
];
const LAYOUT = "align valign width height bgcolor border cellpadding cellspacing colspan rowspan span nowrap";
const ATTRIBUTES = {
  "*": `style class id dir lang title role type start color face size data-wide ${LAYOUT}`.split(" "),
  a: ["href", "target", "rel"],
  img: ["src", "alt"],
};
/** What stands inside these is not for reading. */
const UNREAD_TAGS = "script style title textarea option xmp svg math template iframe noembed noframes".split(
  " ",
);

const FRAME_CSS = `
html{height:auto!important;min-height:0!important;overflow:hidden!important;color-scheme:light dark;color:light-dark(#1b1b1f,#ececf0)}
html[data-paper]{color-scheme:only light;color:#1b1b1f;background:#fff}
body{display:flow-root!important;height:auto!important;min-height:0!important;margin:0!important;overflow:auto hidden!important;overflow-wrap:break-word;font:14px/1.6 system-ui,"PingFang SC","Microsoft YaHei","Noto Sans CJK SC",sans-serif}
a{color:light-dark(#4547c9,#a3a6ff);overflow-wrap:anywhere}
img{max-width:100%;object-fit:contain}
pre{white-space:pre-wrap}
blockquote{margin:.5em 0;padding-left:.8em;border-left:2px solid #8886}
@media (prefers-color-scheme:dark){html[data-paper]{padding:12px}}
@media (max-width:599px){[data-wide]{width:100%!important;min-width:0!important;box-sizing:border-box}img[data-wide]{height:auto!important}}`;

function tooMuch(): AppError {
  return new AppError("LIMIT_EXCEEDED", {
    en: `A mail's HTML is shown up to 2,000,000 characters and ${MOST_DEPTH} levels, and this has more. Read its plain text instead.`,
    zh: `邮件的 HTML 最多显示 2,000,000 个字符、${MOST_DEPTH} 层嵌套，这封邮件已超出。请改看纯文本。`,
  });
}

/** A relative address would lead into Deskhand. The title says where a link leads, since its text can say anything. */
function toLink({ href = "", ...attribs }: Attributes): Tag {
  const url = URL.parse(href);
  if (!url || !/^(https?|mailto|tel):$/.test(url.protocol)) return { tagName: "span", attribs };
  const opening = { href: url.href, title: url.href, target: "_blank", rel: "noopener noreferrer nofollow" };
  return { tagName: "a", attribs: { ...attribs, ...opening } };
}

function isWide({ width = "", style = "" }: Attributes): boolean {
  const styled = /(?<!max-)width: ?(\d+)(?:\.\d+)?px/i.exec(style)?.[1];
  return parseInt(styled ?? width) > WIDER_THAN_A_PHONE;
}

/** `imageAt` gives the address of the attachment that has a Content-ID. */
export function toSafePage(html: string, imageAt: (cid: string) => string | undefined): string {
  if (html.length > MOST_CHARACTERS) throw tooMuch();
  const sheets = styleSheetsOf(html);
  const css = cleanCss(sheets);
  let depth = 0;
  let hasLostImages = false;
  // Its colours were chosen for a white page. A mail that has none follows the reader's theme.
  let hasColours = /color|background/i.test(css);

  function toImage({ src = "", ...attribs }: Attributes): Tag {
    const [, cid] = /^cid:(.+)/i.exec(src.trim()) ?? [];
    const own = cid ? imageAt(cid) : /^data:image\/(png|jpeg|gif|webp);/i.test(src) && src;
    if (own) return { tagName: "img", attribs: { alt: "", ...attribs, src: own } };
    hasLostImages ||= !cid;
    return { tagName: "span", attribs: {}, text: attribs.alt ?? "" };
  }

  function restyled(tagName: string, attribs: Attributes): Tag {
    const { style = "", color, bgcolor, background = "" } = attribs;
    hasColours ||= Boolean(color ?? bgcolor) || /color|background/i.test(style);
    hasLostImages ||= /url\(|\/\//i.test(style + background);
    const fitted: Attributes = isWide(attribs) ? { "data-wide": "true" } : {};
    return { tagName, attribs: { ...attribs, ...fitted, style: cleanCss(style) } };
  }

  const body = sanitizeHtml(html, {
    allowedTags: TAGS,
    allowedAttributes: ATTRIBUTES,
    nonTextTags: UNREAD_TAGS,
    allowedSchemesByTag: { img: ["data"] },
    parseStyleAttributes: false,
    transformTags: {
      a: (_, attribs) => toLink(attribs),
      img: (_, attribs) => toImage(attribs),
      "*": restyled,
    },
    onOpenTag() {
      if (++depth > MOST_DEPTH) throw tooMuch();
    },
    onCloseTag: () => void depth--,
  });
  const marks = `data-mail${hasColours ? " data-paper" : ""}${hasLostImages ? " data-lost-images" : ""}`;
  return `<!doctype html><html ${marks}><head><meta charset="utf-8"><style>${FRAME_CSS}</style><style>${css}</style></head><body>${body}</body></html>`;
}
