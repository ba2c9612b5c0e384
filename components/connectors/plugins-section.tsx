"use client";

import { RefreshCw } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import type { PluginView } from "@/lib/office/connectors/connectors";
import { reloadPlugins } from "@/lib/server-actions/connectors";
import { Section } from "../settings/section";
import { Button } from "../ui/button";
import { Link } from "../ui/link";
import { ErrorNotice, Notice } from "../ui/notice";
import { useRequest } from "../ui/use-request";

export function PluginsSection({ plugins, folder }: { plugins: PluginView[]; folder: string }): ReactNode {
  const t = useTranslations("connectors");
  const { busy, error, run } = useRequest();
  return (
    <Section title={t("plugins")} hint={t("pluginsHint")}>
      <code className="block text-xs wrap-anywhere">{folder}</code>
      <ul className="divide-y divide-line rounded-md border border-line empty:hidden">
        {plugins.map(({ file, tool, problem }) => (
          <li key={file} className="space-y-2 p-3 wrap-anywhere">
            <p className="flex flex-wrap justify-between gap-x-3">
              <span className="font-medium">{file}</span>
              {tool && (
                <Link
                  href={`/settings/tools?${new URLSearchParams({ view: "connections", tool })}`}
                  scroll={false}
                  className="link"
                >
                  {tool}
                </Link>
              )}
            </p>
            {problem && <Notice tone="bad">{problem}</Notice>}
          </li>
        ))}
      </ul>
      <ErrorNotice error={error} />
      <Button icon={RefreshCw} busy={busy} onClick={() => void run(reloadPlugins)}>
        {t("reload")}
      </Button>
    </Section>
  );
}
