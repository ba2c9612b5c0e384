// Loaded into a server with --import. It logs each recovery point, and dies at the one that the test has asked for.
import { subscribe } from "node:diagnostics_channel";
import { appendFileSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";

const trail = join(process.env.DESKHAND_DATA_DIR!, "trail");
const order = join(process.env.DESKHAND_DATA_DIR!, "crash-at");

subscribe("deskhand:recovery-point", (point) => {
  appendFileSync(trail, `${String(point)}\n`);
  if (!existsSync(order)) return;
  const passes = readFileSync(trail, "utf8")
    .split("\n")
    .filter((line) => line === point).length;
  if (readFileSync(order, "utf8") !== `${String(point)} ${passes}`) return;
  rmSync(order);
  process.kill(process.pid, "SIGKILL");
});
