import type { ReplyListener } from "@/lib/models/reply";
import type { Chunk } from "../messages";
import { toFrames } from "./chunks";

/** The first text goes out at once, and what follows is merged for this long. A write per token costs more than the token. */
const MERGE_MS = 60;

export interface Viewer {
  write(frames: string): void;
  end(): void;
}

/** Everything that a running turn has streamed, so that a viewer can join at any moment and miss nothing. */
export class LiveReply {
  private sent = "";
  private pending: Chunk[] = [];
  private timer: NodeJS.Timeout | undefined;
  private openPart: { type: "text" | "reasoning"; id: string } | undefined;
  private readonly viewers = new Set<Viewer>();

  /** Returns a function that stops watching. */
  watch(viewer: Viewer): () => void {
    if (this.sent) viewer.write(this.sent);
    this.viewers.add(viewer);
    return () => this.viewers.delete(viewer);
  }

  send(...chunks: Chunk[]): void {
    this.closePart();
    this.pending.push(...chunks);
    this.flush();
  }

  /** Streams the text of the step with this index. */
  listenTo(stepIndex: number): ReplyListener {
    return {
      delta: (type, index, delta) => this.append(type, `${stepIndex}.${index}`, delta),
      retract: (index) =>
        this.send({ type: "data-retract", data: { id: `${stepIndex}.${index}` }, transient: true }),
    };
  }

  end(lastFrames = ""): void {
    this.closePart();
    this.flush(lastFrames);
    for (const viewer of this.viewers) viewer.end();
    this.viewers.clear();
  }

  private append(type: "text" | "reasoning", id: string, delta: string): void {
    if (this.openPart?.id !== id) {
      this.send({ type: `${type}-start`, id }, { type: `${type}-delta`, id, delta });
      this.openPart = { type, id };
      return;
    }
    const last = this.pending.at(-1);
    if (last && "delta" in last) last.delta += delta;
    else this.pending.push({ type: `${type}-delta`, id, delta });
    this.timer ??= setTimeout(() => this.flush(), MERGE_MS);
  }

  private closePart(): void {
    if (this.openPart) this.pending.push({ type: `${this.openPart.type}-end`, id: this.openPart.id });
    this.openPart = undefined;
  }

  private flush(lastFrames = ""): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const frames = toFrames(this.pending) + lastFrames;
    this.pending = [];
    if (!frames) return;
    this.sent += frames;
    for (const viewer of this.viewers) viewer.write(frames);
  }
}
