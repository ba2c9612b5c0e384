// What a step can refer to, and where each value came from.
import type { DateContext } from "@/lib/platform/dates/resolve";
import { isAppError } from "@/lib/platform/errors";
import { asText, type Reader } from "../language/as-text";
import { holds, parseCondition, referencesOf } from "../language/conditions";
import { TOO_MUCH } from "../language/limit-errors";
import { MOST_CHARACTERS } from "../language/limits";
import { valueAt } from "../language/paths";
import { fill, type Reference, referencesIn } from "../language/references";

export interface Origin {
  /** It holds text that the user did not write, so what is made from it is marked too. */
  isOutside: boolean;
  /** A model wrote or chose it after reading such text, so it may do no more without a card than that model could in a chat. */
  isSteered: boolean;
}

export interface Value extends Origin {
  data: unknown;
}

export const OWN: Origin = { isOutside: false, isSteered: false };

export function combine(...origins: Origin[]): Origin {
  return { isOutside: origins.some((one) => one.isOutside), isSteered: origins.some((one) => one.isSteered) };
}

export class Scope {
  /** Null stands for a step that was skipped. */
  constructor(
    readonly values: Map<string, Value | null>,
    readonly reader: Reader & DateContext,
    /** What everything here inherits, from the author or from the step that called this workflow. */
    readonly base: Origin,
  ) {}

  with(name: string, value: Value): Scope {
    return new Scope(
      new Map(this.values).set(name, value),
      this.reader,
      combine(this.base, { ...value, isOutside: false }),
    );
  }

  /** Null if a whole value is the result of a skipped step. Inside text, that is only a gap. */
  resolve(written: unknown, condition = ""): Value | null {
    let room: number = MOST_CHARACTERS.input;
    let needsSkipped = false;
    const counted = <T>(value: T): T => {
      if ((room -= JSON.stringify(value).length) < 0) throw TOO_MUCH.input();
      return value;
    };
    const data = fill(written, this.values, {
      whole: (reference) => {
        needsSkipped ||= !this.values.get(reference.root);
        return counted(this.valueOf(reference));
      },
      inText: (reference, isAlone) => counted(asText(this.valueOf(reference), this.reader, isAlone)),
    });
    const used = this.originOf(referencesIn(written, this.values));
    const { isSteered } = this.originOf(referencesOf(parseCondition(condition)));
    return needsSkipped ? null : { data, ...combine(this.base, used, { isOutside: false, isSteered }) };
  }

  /** In a condition, what is not there is nothing, so that a step can ask whether it is. */
  allows(condition: string | undefined): boolean {
    const valueOf = (reference: Reference) => {
      try {
        return this.valueOf(reference);
      } catch (error) {
        if (isAppError(error)) return null;
        throw error;
      }
    };
    return !condition || holds(parseCondition(condition), valueOf, this.reader);
  }

  private valueOf(reference: Reference): unknown {
    return valueAt(this.values.get(reference.root)?.data, reference);
  }

  private originOf(references: Reference[]): Origin {
    return combine(...references.map(({ root }) => this.values.get(root) ?? OWN));
  }
}
