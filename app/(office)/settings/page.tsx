import { officePage } from "@/app/_pages/office-page";
import { titled } from "@/app/_pages/session";
import { SettingsPage } from "@/components/settings/settings-page";
import { runtime } from "@/lib/shared-runtime";

export const generateMetadata = titled("settings");

export default officePage(async ({ user }) => {
  const { modelSettings, mailSettings, sampleOffice } = runtime();
  const timeZones = [...new Set([user.timeZone, "UTC", ...Intl.supportedValuesOf("timeZone")])].sort();
  const team = user.isAdmin
    ? { model: modelSettings.view(), mail: mailSettings.view(), hasSample: await sampleOffice.exists() }
    : undefined;
  return <SettingsPage timeZones={timeZones} team={team} />;
});
