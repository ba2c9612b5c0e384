import { officePage } from "@/app/_pages/office-page";
import { programsOf } from "@/app/_pages/programs";
import { titled } from "@/app/_pages/session";
import { SettingsPage } from "@/components/settings/settings-page";
import { runtime } from "@/lib/shared-runtime";

export const generateMetadata = titled("settings");

export default officePage(async ({ user }) => {
  const { accounts, modelSettings, mailSettings, channelSettings, sampleOffice, team } = runtime();
  const forAdmin = async () => ({
    ...{ model: modelSettings.view(), mail: mailSettings.view(), channels: channelSettings.view() },
    ...{ members: await team.members(user), hasSample: await sampleOffice.exists() },
  });
  return (
    <SettingsPage
      timeZones={[...new Set([user.timeZone, "UTC", ...Intl.supportedValuesOf("timeZone")])].sort()}
      holidays={accounts.holidayChoices(user)}
      notices={await runtime().noticeSettings.view(user)}
      hidesChecklist={await team.hidesChecklist(user)}
      programs={await programsOf(user)}
      team={user.isAdmin ? await forAdmin() : undefined}
    />
  );
});
