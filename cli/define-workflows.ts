import type { RunVerb } from "@/lib/workflows/run/runs";
import type { Session } from "./desk/session";
import type { Program } from "./program";

const workflows = () => import("./commands/workflows");

export function defineWorkflows(program: Program): void {
  const t = program.t.bind(program);
  const group = program.deskCommand(program.root, "workflow", "run and manage workflows", "运行和管理工作流");
  const add = (usage: string, en: string, zh: string) => program.deskCommand(group, usage, en, zh);
  const addVerb = (verb: RunVerb, en: string, zh: string) => {
    const command = add(`${verb} <run>`, en, zh);
    program.onDesk(verb === "cancel" ? command : program.withYes(command), async () => {
      const { applyToRun } = await workflows();
      return (session: Session, id: string, { yes }: { yes?: boolean }) => applyToRun(session, verb, id, yes);
    });
  };

  const list = add("list", "list workflows, templates and schedules", "列出工作流、模板和定时计划");
  program.onDesk(list, async () => (await workflows()).listWorkflows);
  const run = add(
    "run [name]",
    'run one; "run NAME --help" shows its inputs',
    '运行工作流；"run 名称 --help" 可查看其输入项',
  );
  program.onNamed(run.usage("NAME [--some-input VALUE]... [options]"), workflows);

  const runs = program.withPaging(add("runs", "list runs, newest first", "列出运行记录，最新的在前"));
  program.onDesk(runs, async () => (await workflows()).listRuns);
  const show = add("show <run>", "show a run step by step", "逐步显示一次运行");
  program.onDesk(show, async () => (await workflows()).showRun);
  addVerb("cancel", "cancel a run, and decline its cards", "取消运行，并拒绝其卡片");
  addVerb("retry", "go on from the step where a run stopped", "从停下的那一步继续运行");
  addVerb("skip", "go on without the step where a run stopped", "跳过停下的那一步，继续运行");

  const read = add(
    "import <file>",
    'save a workflow from a YAML file, or "-"',
    '从 YAML 文件（或 "-"）导入工作流',
  );
  read.option("--replace", t("replace one of the same name", "替换同名的工作流"));
  program.onDesk(read, async () => (await workflows()).importWorkflow);
  const write = add("export <name>", "print a workflow as YAML", "以 YAML 格式输出工作流");
  program.onDesk(write, async () => (await workflows()).exportWorkflow);
}
