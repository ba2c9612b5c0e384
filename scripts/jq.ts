import { installPackage, onPath } from "./system";

/** With CI set nothing is left out, so a missing program fails its test. */
export function leavesOutJq(): boolean {
  return !process.env.CI && !onPath(["jq"]);
}

export function provideJq(): void {
  if (onPath(["jq"]) || installPackage("jq")) return;
  const outcome = leavesOutJq() ? "is left out" : "will fail, since CI is set";
  console.log(
    `jq is missing, so the test of the docs' shell examples ${outcome}. To add it: sudo apt-get install jq`,
  );
}
