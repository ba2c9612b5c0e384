// For writes that are not actions, such as a sync's.
import type { Platform } from "@/lib/platform/services";
import type { ChangeContext } from "./define";

export type Writing = Pick<ChangeContext, "db" | "now" | "touch" | "notify">;

/** A transaction whose news goes out once it has committed. */
export async function transact<T>(
  { db, events, now }: Platform,
  work: (writing: Writing) => Promise<T>,
): Promise<T> {
  const [touched, topics] = [new Set<string>(), new Set<string>()];
  const result = await db.$transaction((tx) =>
    work({
      ...{ db: tx, now: now() },
      touch: (...ids) => ids.forEach((id) => id && touched.add(id)),
      notify: (topic) => void topics.add(topic),
    }),
  );
  events.touch(...touched);
  topics.forEach((topic) => events.notify(topic));
  return result;
}
