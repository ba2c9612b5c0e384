import type { Runtime } from "./runtime";

// Next gives pages, routes and actions each their own copy of a module. They all use the runtime that `serve` built.
const holder = globalThis as { deskhand?: { runtime: Runtime; buildId: string } };

export function shareRuntime(runtime: Runtime, buildId: string): void {
  holder.deskhand = { runtime, buildId };
}

function shared(): NonNullable<typeof holder.deskhand> {
  if (holder.deskhand) return holder.deskhand;
  throw new Error(
    'Deskhand\'s pages run inside "deskhand serve". Start it with "npm start" or "npm run dev".',
  );
}

export function runtime(): Runtime {
  return shared().runtime;
}

/** An open page compares this with its own, to learn that it is older than the server. */
export function buildId(): string {
  return shared().buildId;
}
