"use server";

import type { Rule, TeamRule } from "@/lib/agent/tool-settings";
import type { ApiForm } from "@/lib/office/connectors/apis/api-settings";
import type { McpChoice, McpForm } from "@/lib/office/connectors/mcp/mcp-settings";
import type { Result } from "@/lib/tools/results";
import { act, asAdmin } from "./act";

export async function setOwnRule(tool: string, rule: Rule): Promise<Result<void>> {
  return act(({ toolSettings }, { user }) => toolSettings.setOwn(user, tool, rule));
}

export async function setTeamRule(tool: string, rule: TeamRule): Promise<Result<void>> {
  return act(({ toolSettings }, { user }) => toolSettings.setForAll(user, tool, rule));
}

export async function saveApi(form: ApiForm): Promise<Result<void>> {
  return act(asAdmin(({ connectors }) => connectors.apis.save(form)));
}

export async function removeApi(name: string): Promise<Result<void>> {
  return act(asAdmin(({ connectors }) => connectors.apis.remove(name)));
}

export async function connectServer(form: McpForm): Promise<Result<void>> {
  return act(asAdmin(({ connectors }, { user }) => connectors.mcp.connect(user, form)));
}

export async function checkServer(name: string): Promise<Result<void>> {
  return act(asAdmin(async ({ connectors }, { user }) => connectors.mcp.startCheck(user, name)));
}

export async function removeServer(name: string): Promise<Result<void>> {
  return act(asAdmin(({ connectors }) => connectors.mcp.remove(name)));
}

export async function chooseTools(server: string, choices: McpChoice[]): Promise<Result<void>> {
  return act(asAdmin(({ connectors }) => connectors.mcp.choose(server, choices)));
}

export async function reloadPlugins(): Promise<Result<void>> {
  return act(asAdmin(({ connectors }) => connectors.plugins.scan({ afresh: true })));
}
