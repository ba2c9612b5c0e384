import type { Caller, User } from "@/lib/platform/auth/user";
import { cut, storable } from "@/lib/platform/validate";
import { callTool } from "@/lib/tools/call-tool";
import type { Ledger } from "@/lib/tools/ledger/ledger";
import type { Result } from "@/lib/tools/results";
import { calendarsOf, nameOf, pickCalendar } from "./calendars";
import { exportIcs } from "./export-ics";
import { stageImport } from "./stage-import";

/** .ics files, in and out. */
export class CalendarFiles {
  constructor(private readonly ledger: Ledger) {}

  /** The events are too many for a ledger row, so they are staged first and the action only names them. */
  async import(caller: Caller, bytes: Buffer, fileName = ""): Promise<Result> {
    const { ledger } = this;
    ledger.registry.require("import_calendar", caller.user);
    const name = cut(
      storable(fileName)
        .replace(/\.ics$/i, "")
        .trim(),
      100,
    );
    const upload_id = await stageImport(ledger.platform, caller.user, bytes, name);
    return callTool(
      ledger,
      caller,
      "import_calendar",
      { upload_id },
      { approved: caller.surface === "page" },
    );
  }

  /** One calendar, or all of them. */
  async export(user: User, calendarId?: string): Promise<AsyncGenerator<string>> {
    const { db } = this.ledger.platform;
    const calendars = await calendarsOf(db, user);
    const only = calendarId ? pickCalendar(calendars, calendarId, "calendar_id") : undefined;
    return exportIcs(db, only ? [only] : calendars, only ? nameOf(only, user.locale) : user.name);
  }
}
