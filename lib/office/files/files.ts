import { detectMimeType } from "nodemailer/lib/mime-funcs";
import type { User } from "@/lib/platform/auth/user";
import { storable } from "@/lib/platform/validate";
import type { Ledger } from "@/lib/tools/ledger/ledger";
import { readAttachmentPath } from "../messages/attachment-path";
import { type FileInfo, toFileInfo } from "./file";
import { findNamed } from "./find-named";
import { describeLocation, isPageOrSlide } from "./location";
import { nameOf } from "./names";
import { type Opened, openFile, piecesOf } from "./open-file";
import { cleanPath, locate } from "./paths";

/** How much text the preview shows before it pages on, and how much of it leads up to a passage that was asked for. */
const PAGE_LENGTH = 60_000;
const LEAD_IN = 10_000;

export interface Download {
  name: string;
  type: string;
  size: number;
  pieces: AsyncIterable<Uint8Array>;
}

export interface Shown {
  file: FileInfo;
  /** Set for an attachment, which is in no folder and cannot be changed. */
  messageId: string | null;
  /** Differs for each version of the file. */
  version: string;
  /** `mark` names the page or slide that starts with a passage. */
  passages: { start: number; mark: string | null; text: string }[];
  /** Where the pages before and after this one start. */
  previous: number | null;
  next: number | null;
}

/** What of a file is too large for a tool's result: its bytes, and its text with the places in it. */
export class Files {
  constructor(private readonly ledger: Ledger) {}

  async download(user: User, typed: string): Promise<Download> {
    const { path, content } = await this.open(user, typed);
    const name = nameOf(path);
    return {
      name,
      type: detectMimeType(name),
      size: content.size,
      pieces: piecesOf(this.ledger.platform.db, content.id),
    };
  }

  /** The page that starts at `from`, or else one that holds `offset`. */
  async show(
    user: User,
    typed: string,
    { from, offset = 0 }: { from?: number; offset?: number },
  ): Promise<Shown> {
    const { db } = this.ledger.platform;
    const { path, content } = await this.open(user, typed);
    const row = await db.file.findUnique({ where: { scope_path: locate(user, path) } });
    const wanted = from ?? (offset < PAGE_LENGTH - LEAD_IN ? 0 : offset - LEAD_IN);
    const first = await db.passage.findFirst({
      where: { contentId: content.id, start: { lte: wanted } },
      orderBy: { start: "desc" },
    });
    const start = first?.start ?? 0;
    const passages = await db.passage.findMany({
      where: { contentId: content.id, start: { gte: start, lt: start + PAGE_LENGTH } },
      orderBy: { start: "asc" },
      select: { start: true, location: true, text: true },
    });
    const end = passages.reduce((sum, { text }) => sum + text.length, start);
    const facts = row ?? { path, docType: null, sample: false, updatedAt: content.createdAt };
    return {
      ...{ file: toFileInfo({ ...facts, content }, user), version: content.id },
      messageId: readAttachmentPath(path)?.messageId ?? null,
      passages: passages.map(({ start, location, text }, index) => {
        const startsPart = isPageOrSlide(location) && location !== passages[index - 1]?.location;
        return { start, text, mark: startsPart ? describeLocation(location, user.locale) : null };
      }),
      previous: start > 0 ? Math.max(0, start - PAGE_LENGTH) : null,
      next: passages.length > 0 && end < content.textLength ? end : null,
    };
  }

  named(user: User, query: string, limit: number): Promise<FileInfo[]> {
    return findNamed({ db: this.ledger.platform.db, user }, storable(query), limit);
  }

  /** How the file at this path stands to these bytes. */
  async compare(user: User, path: string, bytes: Buffer): Promise<"absent" | "same" | "different"> {
    const { db } = this.ledger.platform;
    const file = await db.file.findUnique({
      where: { scope_path: locate(user, cleanPath(path)) },
      include: { content: true },
    });
    if (!file) return "absent";
    if (file.content.size !== bytes.length) return "different";
    let at = 0;
    for await (const piece of piecesOf(db, file.contentId))
      if (!bytes.subarray(at, (at += piece.length)).equals(piece)) return "different";
    return "same";
  }

  private open(user: User, path: string): Promise<Opened> {
    const { ledger } = this;
    return ledger.openly(user, ledger.registry.require("read_file", user), (context) =>
      openFile(context, path),
    );
  }
}
