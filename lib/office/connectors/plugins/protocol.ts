// Between Deskhand and a plug-in's process: a request on its input, and one reply on a pipe that printing cannot reach.
import type { PluginContext } from "@/plugin";

export const REPLY_FD = 3;
/** Written before `run` is called. Until then nothing can have happened. */
export const BEGAN = "!";
export const MOST_HEAP_MB = 256;
export const MOST_RESIDENT_MB = 512;

export interface Request {
  url: string;
  /** Left out to ask for the definition. */
  call?: { input: Record<string, unknown>; user: PluginContext["user"]; now: number };
}

export type Reply = { value: unknown } | { refusal: string } | { error: string };
