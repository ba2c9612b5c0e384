import { officePage } from "@/app/_pages/office-page";
import { titled } from "@/app/_pages/session";
import { ToolsPage } from "@/components/connectors/tools-page";
import { runtime } from "@/lib/shared-runtime";

export const generateMetadata = titled("tools");

export default officePage(async ({ user }, { tool, view }) => {
  const { toolSettings, connectors } = runtime();
  return (
    <ToolsPage
      view={toolSettings.view(user)}
      opened={tool ? await toolSettings.detail(user, tool) : null}
      connections={user.isAdmin && view === "connections" ? connectors.view(user.locale) : null}
      troubles={user.isAdmin ? connectors.countTroubles() : 0}
    />
  );
});
