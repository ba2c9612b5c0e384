import { AppError } from "@/lib/platform/errors";
import type { Text } from "@/lib/platform/i18n";

/** Why a file has no text. Programs look for "scanned", "password" and "damaged", so each is in one message only. */
export const CAUSES = {
  scanned: {
    en: "Its pages are scanned pictures, with no text in them. Run text recognition (OCR) on it and upload it again.",
    zh: "这是扫描件，页面中没有文字。请先做文字识别（OCR），再重新上传。",
  },
  password: {
    en: "It is password-protected. Save a copy without the password and upload that.",
    zh: "文件受密码保护。请另存一份不带密码的副本后上传。",
  },
  damaged: {
    en: "It is damaged, or is not the kind of file that its name says. Save or download it again and upload that.",
    zh: "文件已损坏，或并非其扩展名所示的类型。请重新保存或下载后再上传。",
  },
  oldFormat: {
    en: "It is in an old Office format. Save it as DOCX, XLSX or PPTX and upload that.",
    zh: "这是旧版 Office 格式。请另存为 DOCX、XLSX 或 PPTX 后上传。",
  },
  image: {
    en: "It is an image, and the words in an image are not read.",
    zh: "这是图片，不会读取图片中的文字。",
  },
  empty: {
    en: "It holds no text.",
    zh: "文件中没有文字。",
  },
  unsupported: {
    en: "This type of file cannot be read. Save it as PDF, DOCX, XLSX, PPTX or text and upload that.",
    zh: "无法读取此类型的文件。请另存为 PDF、DOCX、XLSX、PPTX 或文本后上传。",
  },
} satisfies Record<string, Text>;
export type Problem = keyof typeof CAUSES;

/** An upload keeps such a file. To any other job it is an ordinary refusal. */
export class Unreadable extends AppError {
  constructor(readonly problem: Problem) {
    const { en, zh } = CAUSES[problem];
    super("VALIDATION_ERROR", { en: `The file could not be read. ${en}`, zh: `无法读取文件。${zh}` });
  }
}
