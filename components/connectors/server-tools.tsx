"use client";

import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { Definition } from "@/lib/office/connectors/mcp/definition";
import type { McpToolView } from "@/lib/office/connectors/mcp/mcp-settings";
import type { ToolUse } from "@/lib/platform/config/connectors";
import { chooseTools } from "@/lib/server-actions/connectors";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Exposed } from "../ui/exposed";
import { ErrorNotice } from "../ui/notice";
import { useRequest } from "../ui/use-request";

const USES: ToolUse[] = ["off", "ask", "read_only"];
const CODE = "rounded-md bg-panel p-2 font-mono text-xs whitespace-pre-wrap wrap-anywhere";

/** Each value in a definition, by its path. */
function leavesOf(value: unknown, path: string[] = []): [string, string][] {
  if (value === undefined) return [];
  const parts = value && typeof value === "object" ? Object.entries(value) : [];
  if (parts.length === 0) return [[path.join("."), JSON.stringify(value)]];
  return parts.flatMap(([key, part]) => leavesOf(part, [...path, key]));
}

function Changes({ before, after }: { before: Definition; after: Definition }): ReactNode {
  const t = useTranslations("connectors");
  const [old, now] = [new Map(leavesOf(before)), new Map(leavesOf(after))];
  const paths = [...new Set([...old.keys(), ...now.keys()])].filter(
    (path) => old.get(path) !== now.get(path),
  );
  return (
    <dl className={`${CODE} space-y-2`}>
      {paths.map((path) => (
        <div key={path}>
          <dt className="font-semibold">
            <Exposed text={path} />
          </dt>
          <dd className="text-muted">
            {t("before")} <Exposed text={old.get(path) ?? "—"} />
          </dd>
          <dd>
            {t("after")} <Exposed text={now.get(path) ?? "—"} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

interface RowProps {
  tool: McpToolView;
  use: ToolUse;
  onChoose: (use: ToolUse) => void;
}

function Row({ tool: { name, listed, reviewed, isChanged }, use, onChoose }: RowProps): ReactNode {
  const t = useTranslations("connectors");
  return (
    <li className="space-y-1 py-2">
      <div className="flex flex-wrap items-center gap-2">
        <span className="flex min-w-0 grow basis-48 flex-wrap items-center gap-x-2 font-medium wrap-anywhere">
          <span>
            <Exposed text={name} />
          </span>
          {isChanged && <Badge tone="warn">{t(listed ? "changed" : "withdrawn")}</Badge>}
          {listed?.annotations?.readOnlyHint && <Badge>{t("claimsReadOnly")}</Badge>}
          {listed?.annotations?.destructiveHint && <Badge>{t("claimsDestructive")}</Badge>}
        </span>
        <select
          className="input"
          aria-label={t("useOf", { name })}
          value={use}
          onChange={({ target }) => onChoose(target.value as ToolUse)}
        >
          {USES.filter((each) => listed || each === "off" || each === use).map((each) => (
            <option key={each} value={each}>
              {t(each)}
            </option>
          ))}
        </select>
      </div>
      {listed && (
        <details className="text-[13px]">
          <summary className="cursor-pointer truncate text-muted">
            {listed.description || t("definition")}
          </summary>
          <p className={CODE}>
            <Exposed text={JSON.stringify(listed, null, 2)} />
          </p>
        </details>
      )}
      {listed && reviewed && (
        <>
          <Changes before={reviewed} after={listed} />
          <Button onClick={() => onChoose(use)}>{t("accept")}</Button>
        </>
      )}
    </li>
  );
}

/** A choice is saved at once, for the definition that is on the screen. */
export function ServerTools({ server, tools }: { server: string; tools: McpToolView[] }): ReactNode {
  const t = useTranslations("connectors");
  const { error, run } = useRequest();
  const [saving, setSaving] = useState<{ names: string[]; use: ToolUse }>();
  const unused = tools.filter(({ use }) => use === "off");
  const [isOpen, setOpen] = useState(
    unused.length === tools.length || tools.some(({ isChanged }) => isChanged),
  );
  const choose = (chosen: McpToolView[], use: ToolUse) =>
    void run(() => {
      setSaving({ names: chosen.map(({ name }) => name), use });
      const choices = chosen.map(({ name, edition }) => ({ name, use, seen: edition }));
      return chooseTools(server, choices).finally(() => setSaving(undefined));
    });
  return (
    <details
      open={isOpen}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
      className="space-y-2"
    >
      <summary className="w-fit cursor-pointer text-[13px] text-muted">
        {t("inUse", { used: tools.length - unused.length, all: tools.length })}
      </summary>
      <ErrorNotice error={error} />
      {unused.length > 1 && (
        <Button onClick={() => choose(unused, "ask")}>{t("useAll", { count: unused.length })}</Button>
      )}
      <ul className="divide-y divide-line">
        {tools.map((tool) => (
          <Row
            key={tool.name}
            tool={tool}
            use={saving?.names.includes(tool.name) ? saving.use : tool.use}
            onChoose={(use) => choose([tool], use)}
          />
        ))}
      </ul>
    </details>
  );
}
