"use client";

import { KeyRound, Plus, RefreshCw, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { McpServerView } from "@/lib/office/connectors/mcp/mcp-settings";
import { checkServer, removeServer } from "@/lib/server-actions/connectors";
import { Section } from "../settings/section";
import { Button, IconButton } from "../ui/button";
import { ErrorNotice, Notice } from "../ui/notice";
import { useRequest } from "../ui/use-request";
import { ServerDialog } from "./server-dialog";
import { ServerTools } from "./server-tools";

function Server({ server, onEdit }: { server: McpServerView; onEdit: () => void }): ReactNode {
  const t = useTranslations("connectors");
  const { error, run } = useRequest();
  const { name, where, problem, isChecking, tools } = server;
  return (
    <section aria-label={name} className="space-y-2 rounded-md border border-line p-3">
      <div className="flex items-center gap-1">
        <h3 className="min-w-0 grow font-medium wrap-anywhere">
          {name} <span className="text-[13px] font-normal text-muted">{where}</span>
        </h3>
        <IconButton
          icon={RefreshCw}
          label={t("check", { name })}
          busy={isChecking}
          onClick={() => void run(() => checkServer(name))}
        />
        <IconButton icon={KeyRound} label={t("replace", { name })} onClick={onEdit} />
        <IconButton
          icon={Trash2}
          label={t("remove", { name })}
          onClick={() => confirm(t("removeSure", { name })) && void run(() => removeServer(name))}
        />
      </div>
      <ErrorNotice error={error} />
      {problem && !isChecking && <Notice tone="bad">{problem}</Notice>}
      {tools.length > 0 ? (
        <ServerTools server={name} tools={tools} />
      ) : (
        <p role="status" className="text-[13px] text-muted empty:hidden">
          {isChecking ? t("checking") : !problem && t("noTools")}
        </p>
      )}
    </section>
  );
}

export function ServersSection({ servers }: { servers: McpServerView[] }): ReactNode {
  const t = useTranslations("connectors");
  const [editing, setEditing] = useState<McpServerView | "new">();
  return (
    <Section title={t("servers")} hint={t("serversHint")}>
      {servers.map((server) => (
        <Server key={server.name} server={server} onEdit={() => setEditing(server)} />
      ))}
      <Button icon={Plus} onClick={() => setEditing("new")}>
        {t("addServer")}
      </Button>
      {editing && (
        <ServerDialog
          server={editing === "new" ? undefined : editing}
          taken={servers.map(({ name }) => name)}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Section>
  );
}
