// Lives outside React, so that uploads go on while the user looks at other pages.
import pRetry from "p-retry";
import type { FileInfo } from "@/lib/office/files/file";
import type { Result } from "@/lib/tools/results";
import { uploadFile } from "./upload";

const AT_ONCE = 2;
const REDRAW_MS = 100;

export type Answer = "replace" | "keepBoth";

export interface Upload {
  id: number;
  path: string;
  file: File;
  /** `taken` waits for the user to say what is to happen to the file that has its path. */
  state: "waiting" | "sending" | "taken" | "done" | "failed" | "skipped";
  fraction: number;
  answer?: Answer;
  /** Why it failed, or why it cannot be searched. A failure without one got no answer. */
  note?: string | null;
}

const isBusy = ({ state }: Upload) => state === "waiting" || state === "sending";
const warnOfLeaving = (event: Event) => event.preventDefault();

export class UploadQueue {
  #uploads: Upload[] = [];
  #shown: Upload[] = [];
  #listeners = new Set<() => void>();
  #sending = new Map<Upload, AbortController>();
  #redraw: ReturnType<typeof setTimeout> | undefined;
  #nextId = 0;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  readonly snapshot = (): Upload[] => this.#shown;

  /** One with a `refusal` is only listed, with that as its reason. */
  add(files: { path: string; file: File; refusal?: string }[]): void {
    if (this.#uploads.every(({ state }) => state === "done" || state === "skipped")) this.#uploads = [];
    for (const { path, file, refusal: note } of files)
      this.#uploads.push({
        id: this.#nextId++,
        path,
        file,
        note,
        state: note ? "failed" : "waiting",
        fraction: 0,
      });
    this.#advance();
  }

  /** Sends these again, with an answer if their paths were taken. */
  resend(ids: number[], answer?: Answer): void {
    for (const upload of this.#find(ids))
      Object.assign(upload, { state: "waiting", fraction: 0, note: null, answer: answer ?? upload.answer });
    this.#advance();
  }

  skip(ids: number[]): void {
    for (const upload of this.#find(ids)) {
      // Once it has all arrived the server stores it, whatever the browser does.
      if (upload.state === "sending" && upload.fraction === 1) continue;
      upload.state = "skipped";
      this.#sending.get(upload)?.abort();
    }
    this.#advance();
  }

  clear(): void {
    this.#uploads = this.#uploads.filter(isBusy);
    this.#advance();
  }

  #find(ids: number[]): Upload[] {
    const wanted = new Set(ids);
    return this.#uploads.filter(({ id, state }) => wanted.has(id) && state !== "done");
  }

  #advance(): void {
    for (const upload of this.#uploads) {
      if (this.#sending.size === AT_ONCE) break;
      if (upload.state === "waiting" && !this.#sending.has(upload)) void this.#send(upload);
    }
    if (this.#sending.size > 0) addEventListener("beforeunload", warnOfLeaving);
    else removeEventListener("beforeunload", warnOfLeaving);
    this.#redraw ??= setTimeout(() => {
      this.#redraw = undefined;
      this.#shown = this.#uploads.map((upload) => ({ ...upload }));
      for (const listener of this.#listeners) listener();
    }, REDRAW_MS);
  }

  async #send(upload: Upload): Promise<void> {
    const stop = new AbortController();
    this.#sending.set(upload, stop);
    upload.state = "sending";
    const result = await this.#request(upload, stop.signal).catch(() => null);
    this.#sending.delete(upload);
    if (result?.ok) {
      const { path, problem: note } = result.data;
      Object.assign(upload, { state: "done", path, note });
    } else if (!stop.signal.aborted) {
      const isTaken = result?.error.code === "CONFLICT" && !upload.answer;
      Object.assign(upload, { state: isTaken ? "taken" : "failed", note: result?.error.message });
    }
    this.#advance();
  }

  /** A large folder outruns the limit on requests, and then waits for the next minute. */
  #request(upload: Upload, signal: AbortSignal): Promise<Result<FileInfo>> {
    const options = {
      ...{ signal, onlyNew: !upload.answer, keepBoth: upload.answer === "keepBoth" },
      onProgress: (fraction: number) => {
        upload.fraction = fraction;
        this.#advance();
      },
    };
    const attempt = async () => {
      const result = await uploadFile(upload.path, upload.file, options);
      if (result.error?.code !== "RATE_LIMIT_EXCEEDED") return result;
      options.onProgress(0);
      throw new RangeError(result.error.message);
    };
    return pRetry(attempt, {
      ...{ signal, retries: 8, minTimeout: 10_000, factor: 1 },
      shouldRetry: ({ error }) => error instanceof RangeError,
    });
  }
}

const queues = new Map<string, UploadQueue>();

export function queueOf(userId: string): UploadQueue {
  if (!queues.has(userId)) queues.set(userId, new UploadQueue());
  return queues.get(userId)!;
}
