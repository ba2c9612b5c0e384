"use client";

import { type ReactNode, useEffect, useState } from "react";
import type { NoticeSettingsView } from "@/lib/office/notices/notice-settings";
import type { Result } from "@/lib/tools/results";
import { useSettled } from "../ui/use-request";
import { ChannelChoice } from "./channel-choice";

/** Asks beside a new reminder, unless the user has chosen since it was made. */
export function AskChannel({ className }: { className: string }): ReactNode {
  const settled = useSettled();
  const [view, setView] = useState<NoticeSettingsView>();
  useEffect(() => {
    const answer = fetch("/api/v1/notices/settings").then(
      (response) => response.json() as Promise<Result<NoticeSettingsView>>,
    );
    void settled(answer).then(({ data }) => data?.channel === null && setView(data));
  }, [settled]);
  if (!view) return null;
  return (
    <div className={className}>
      <ChannelChoice view={view} onChange={setView} />
    </div>
  );
}
