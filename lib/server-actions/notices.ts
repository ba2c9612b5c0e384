"use server";

import type { Result } from "@/lib/tools/results";
import { act } from "./act";

export async function saveNoticeSettings(input: object): Promise<Result> {
  return act(({ noticeSettings }, caller) => noticeSettings.save(caller, input));
}
