import { createHash } from "node:crypto";

/** Choices that depend only on the seed and a label, so they do not shift with the order in which clients run. */
export class Dice {
  private throws = 0;

  constructor(
    private readonly seed: number,
    private readonly label: string,
  ) {}

  below(limit: number): number {
    return (
      createHash("sha256").update(`${this.seed}/${this.label}/${this.throws++}`).digest().readUInt32BE() %
      limit
    );
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)]!;
  }
}
