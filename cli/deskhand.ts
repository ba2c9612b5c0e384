import { runCli } from "./run";
import { EXIT } from "./terminal/terminal";

const { env, stdout, stderr } = process;
// A reader that has gone, such as `head`, wants no more. The work is finished all the same.
for (const output of [stdout, stderr]) {
  output.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE" && error.code !== "EIO") throw error;
  });
}

void runCli(process.argv.slice(2), {
  ...{ env, stdout, stderr, signals: process },
  get stdin() {
    return process.stdin;
  },
}).then((code) => {
  process.exitCode = code;
  // What was interrupted, or a server that failed half-way, may still hold the process open.
  if (code === EXIT.interrupted || code === EXIT.failed)
    stdout.write("", () => stderr.write("", () => process.exit()));
});
