"use client";

import { BookOpen } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { TokenInfo } from "@/lib/platform/auth/tokens";
import { Section } from "../settings/section";
import { useViewer } from "../shell/viewer";
import { Field } from "../ui/field";
import { Link } from "../ui/link";
import { type Client, CLIENTS, type LocalCommand, setupFor } from "./client-setups";
import { CodeBlock } from "./code-block";
import { type MadeToken, TokensSection } from "./tokens-section";

export interface Programs {
  tokens: TokenInfo[];
  address: string;
  /** Only for an administrator. */
  local?: LocalCommand;
}

export function ProgramSections({ tokens, address, local }: Programs): ReactNode {
  const t = useTranslations();
  const { email } = useViewer();
  const [client, setClient] = useState<Client>("claudeCode");
  const [latest, setLatest] = useState<MadeToken>();
  const made = tokens.some(({ ending }) => latest?.token.endsWith(ending)) ? latest : undefined;
  // An agent with a shell could use such a token to approve its own cards over HTTP.
  const token = made && !made.canApprove ? made.token : undefined;

  return (
    <>
      <TokensSection tokens={tokens} made={made} onMade={setLatest} />
      <Section id="mcp" title={t("programs.mcp")} hint={t("programs.mcpHint")}>
        <Field label={t("programs.client")} hint={t(`programs.${client}Steps`)}>
          {(control) => (
            <select {...control} value={client} onChange={({ target }) => setClient(target.value as Client)}>
              {CLIENTS.filter((choice) => local || choice !== "stdio").map((choice) => (
                <option key={choice} value={choice}>
                  {t(`programs.${choice}`)}
                </option>
              ))}
            </select>
          )}
        </Field>
        <CodeBlock text={setupFor(client, { address, email, local, token: token ?? "TOKEN" })} />
        <p className="text-xs text-muted">
          {client !== "stdio" && `${t(token ? "programs.holdsToken" : "programs.needsToken")} `}
          {t("programs.untried")}
        </p>
        <Link href="/settings/api" className="button">
          <BookOpen />
          {t("nav.api")}
        </Link>
      </Section>
    </>
  );
}
