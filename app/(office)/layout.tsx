import type { ReactNode } from "react";
import { Shell } from "@/components/shell/shell";
import { type ToolLabel, ViewerProvider } from "@/components/shell/viewer";
import { dayIn } from "@/lib/platform/dates/zone";
import type { Locale } from "@/lib/platform/i18n";
import { buildId, runtime } from "@/lib/shared-runtime";
import { isChangeTool, type Tool } from "@/lib/tools/define";
import { requireLogin } from "../_pages/session";

const RECENT_CHATS = 20;

function toLabel(tool: Tool, locale: Locale): ToolLabel {
  return {
    name: tool.name,
    title: tool.title[locale],
    activity: tool.activity[locale],
    isOffered: tool.offered !== false,
    isChange: isChangeTool(tool),
    isOutside: Boolean(tool.source) || tool.tags.includes("connectors"),
    fields: Object.fromEntries(Object.entries(tool.form).map(([name, field]) => [name, field![locale]])),
  };
}

export default async function OfficeLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { user, version } = await requireLogin();
  const { platform, registry, models, chats, activity, inbox, notices, sampleOffice } = runtime();
  const viewer = {
    ...user,
    today: dayIn(platform.now(), user.timeZone),
    hasModel: models.current() !== null,
    tools: registry.enabled(user).map((tool) => toLabel(tool, user.locale)),
  };
  const rail = {
    chats: (await chats.list(user, { limit: RECENT_CHATS })).chats,
    waiting: await activity.countWaiting(user),
    unread: await inbox.countUnread(user),
    bell: await notices.bell(user),
    hasSample: await sampleOffice.exists(),
  };
  return (
    <ViewerProvider viewer={viewer}>
      <Shell rail={rail} current={{ version, build: buildId() }}>
        {children}
      </Shell>
    </ViewerProvider>
  );
}
