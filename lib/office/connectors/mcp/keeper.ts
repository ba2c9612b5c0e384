// The program that stands between Deskhand and an MCP server's command. It ends the server, and whatever that
// started, even if Deskhand is killed or the server ignores the end of its input.
import { spawn } from "node:child_process";
import { endGroup } from "../process-group";

const GRACE_MS = 500;
const [command = "", ...args] = process.argv.slice(2);
const parent = process.ppid;

function stop(): void {
  endGroup(server.pid, "SIGTERM");
  setTimeout(endGroup, GRACE_MS, server.pid);
}

// Ctrl-C reaches us too, but Deskhand may still want to finish a call.
process
  .on("SIGINT", () => {})
  .on("SIGTERM", stop)
  .on("SIGHUP", stop);
const server = spawn(command, args, { stdio: "inherit", detached: true });
server.on("error", ({ message }) => process.stderr.write(message, () => process.exit(1)));
server.on("exit", (code) => {
  endGroup(server.pid);
  process.exit(code ?? 1);
});
setInterval(() => process.ppid !== parent && stop(), 200);
