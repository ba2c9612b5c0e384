import type { ReplyListener } from "@/lib/models/reply";
import type { Chunk } from "../messages";
import { toFrames } from "./chunks";

export interface Viewer {
  write(frames: string): void;
  end(): void;
}

/** Everything that a running turn has streamed, so that a viewer can join at any moment and miss nothing. */
export class LiveReply {
  private sent = "";
  private openPart: { type: "text" | "reasoning"; id: string } | undefined;
  private readonly viewers = new Set<Viewer>();

  /** Returns a function that stops watching. */
  watch(viewer: Viewer): () => void {
    if (this.sent) viewer.write(this.sent);
    this.viewers.add(viewer);
    return () => this.viewers.delete(viewer);
  }

  send(...chunks: Chunk[]): void {
    this.write(this.closePart() + toFrames(chunks));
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
    this.write(this.closePart() + lastFrames);
    for (const viewer of this.viewers) viewer.end();
    this.viewers.clear();
  }

  private append(type: "text" | "reasoning", id: string, delta: string): void {
    const piece: Chunk = { type: `${type}-delta`, id, delta };
    if (this.openPart?.id === id) return this.write(toFrames([piece]));
    this.send({ type: `${type}-start`, id }, piece);
    this.openPart = { type, id };
  }

  private closePart(): string {
    const part = this.openPart;
    this.openPart = undefined;
    return part ? toFrames([{ type: `${part.type}-end`, id: part.id }]) : "";
  }

  private write(frames: string): void {
    if (!frames) return;
    this.sent += frames;
    for (const viewer of this.viewers) viewer.write(frames);
  }
}
