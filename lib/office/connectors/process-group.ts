/** Windows has no process groups. */
export const HAS_GROUPS: boolean = process.platform !== "win32";

/** What to signal to reach a child that was started with `detached: HAS_GROUPS`, and whatever it started. */
export function groupOf(pid: number): number {
  return HAS_GROUPS ? -pid : pid;
}

export function endGroup(pid: number | undefined, signal: NodeJS.Signals = "SIGKILL"): void {
  try {
    if (pid) process.kill(groupOf(pid), signal);
  } catch {
    // They have all ended already.
  }
}
