import { z } from "zod";
import { defineTool, type Tool } from "@/lib/tools/define";
import {
  assertNameFree,
  nameKeyOf,
  newProject,
  PROJECT_FIELD,
  projectChanged,
  projectInput,
  projectSchema,
  takeBackProject,
  toProject,
} from "./project";
import { projectNote } from "./words";

export const createProject: Tool = defineTool({
  name: "create_project",
  description: "Create a task project.",
  title: { en: "Create a project", zh: "创建项目" },
  activity: { en: "Creating the project…", zh: "正在创建项目…" },
  examples: [{ name: "Website" }],
  tags: ["tasks"],
  category: "write",
  permission: "auto",
  retry: { retries: 2, backoff: "exponential" },
  input: z.strictObject({ name: projectInput.min(1) }),
  output: z.object({ project: projectSchema }),
  form: { name: { en: "Name", zh: "名称" } },

  async prepare({ name }, context) {
    const project = newProject(name);
    await assertNameFree(context, project);
    return { plan: { project, outsideText: context.chat?.holdsOutsideText ?? false }, isPrivate: true };
  },

  preview: ({ project }, user) => ({
    title: { en: "New project", zh: "新项目" }[user.locale],
    verb: { en: "Create", zh: "创建" }[user.locale],
    fields: [{ label: PROJECT_FIELD[user.locale], value: project.name, ...projectNote(project, user) }],
  }),

  async run({ project, outsideText }, context) {
    const { db, user } = context;
    const { id, name } = project;
    await assertNameFree(context, project);
    const data = { id, name, outsideText, nameKey: nameKeyOf(name), ownerId: user.id };
    return { project: toProject(await db.project.create({ data }), user) };
  },

  async undo({ project }, context) {
    if (!(await takeBackProject(context, project))) throw projectChanged(project.name);
  },

  render: ({ project }) => `Project created, private to the user: ${project.name}`,
});
