// From what a user types to an account's servers and login.
import { z } from "zod";
import { invalid } from "@/lib/platform/errors";
import { quote } from "@/lib/platform/i18n";
import { storable } from "@/lib/platform/validate";
import type { Credentials, Login, Server } from "./login";
import {
  DEFAULT_PORTS,
  MICROSOFT_TAKES_NO_PASSWORD,
  type Preset,
  PRESETS,
  type Provider,
  providerOfAddress,
  providerOfHost,
  PROVIDERS,
  type Side,
  SIDES,
} from "./presets";

const TLS_PORTS = [993, 465, 994];

const host = z.string().trim().max(260).optional();
const port = z.int().min(1).max(65_535).optional();
const security = z.enum(["tls", "starttls"]).optional();

/** What is left out comes from the saved account, or else from the preset. */
export const changeSchema = z.strictObject({
  provider: z.enum(PROVIDERS).optional(),
  password: z.string().max(1000).optional(),
  username: z.string().trim().max(320).overwrite(storable).optional(),
  ...{ imap_host: host, imap_port: port, imap_security: security },
  ...{ smtp_host: host, smtp_port: port, smtp_security: security },
});
export const connectSchema = changeSchema.extend({
  email: z
    .string()
    .trim()
    .toLowerCase()
    .max(254)
    .pipe(z.email({ pattern: z.regexes.html5Email })),
});
export type AccountForm = z.output<typeof connectSchema>;

export interface Setup {
  provider: Provider;
  credentials: Credentials;
}

/** Takes a name as help pages print it: in any case, and perhaps with imaps:// or a port. */
function readHost(typed: string, side: Side): { host: string; port?: number } {
  const [, name = "", port] =
    /^(?:\w+:\/\/)?([^\s/\\:@?#]+|\[[\da-f:.]+\])(?::(\d+))?\/?$/i.exec(typed) ?? [];
  const url = name ? URL.parse(`http://${name}:${port ?? ""}`) : null;
  if (url) return { host: url.hostname.replace(/\.$/, ""), port: Number(port) || undefined };
  // What came is repeated only if it cannot hold a password.
  const came = typed.includes("@") ? "" : ` ${quote(typed)}`;
  throw invalid(`${side}_host`, {
    en: `The ${side.toUpperCase()} server${came} is not a server's name. Give one such as ${side}.example.com.`,
    zh: `${side.toUpperCase()} 服务器${came} 不是有效的服务器名称。请填写形如 ${side}.example.com 的名称。`,
  });
}

function serverOf(form: AccountForm, side: Side, preset: Preset, saved?: Server): Server {
  const text = form[`${side}_host`] || saved?.host || preset[side]?.host;
  if (!text) {
    throw invalid(`${side}_host`, {
      en: `Enter the ${side.toUpperCase()} server, or choose your provider.`,
      zh: `请填写 ${side.toUpperCase()} 服务器，或选择你的服务商。`,
    });
  }
  const typed = readHost(text, side);
  const port = typed.port ?? form[`${side}_port`] ?? saved?.port ?? preset[side]?.port ?? DEFAULT_PORTS[side];
  const security = form[`${side}_security`];
  const usualSecure = saved?.port === port ? saved.secure : TLS_PORTS.includes(port);
  const user = form.username || (form.username === undefined && saved?.user) || form.email;
  const takesNameAlone = side === "imap" && preset.imap?.takesNameAlone;
  return {
    ...{ host: typed.host, port, secure: security ? security === "tls" : usualSecure },
    user: takesNameAlone ? user.split("@")[0]! : user,
  };
}

/** Providers issue 16 characters, which are often copied in groups of four. A password of one's own choosing stays as it is. */
function readPassword(typed: string, provider: Provider): string {
  if (provider === "custom") return typed;
  const joined = typed.replace(/\s/g, "");
  return /^[a-z\d]{16}$/i.test(joined) ? joined : typed.trim();
}

function loginOf(
  { password }: AccountForm,
  provider: Provider,
  servers: Record<Side, Server>,
  saved?: Credentials,
): Login {
  if (password?.trim()) return { method: "password", password: readPassword(password, provider) };
  if (!saved) throw invalid("password", { en: "Enter the password.", zh: "请填写密码或授权码。" });
  if (SIDES.every((side) => servers[side].host === saved[side].host)) return saved.login;
  throw invalid("password", {
    en: "The saved password goes only to the servers that it was saved for. Enter it again for the new ones.",
    zh: "已保存的密码只会发往当初保存它的服务器。更换服务器后，请重新填写密码。",
  });
}

function refuseMicrosoft(providers: Provider[]): void {
  if (providers.includes("outlook")) throw invalid("provider", MICROSOFT_TAKES_NO_PASSWORD);
}

export function toSetup(form: AccountForm, saved?: Partial<Setup>): Setup {
  const chosen = form.provider ?? saved?.provider ?? providerOfAddress(form.email);
  refuseMicrosoft([chosen]);
  // Choosing another preset means choosing its servers.
  const kept = chosen === saved?.provider || chosen === "custom" ? saved?.credentials : undefined;
  const imap = serverOf(form, "imap", PRESETS[chosen], kept?.imap);
  const smtp = serverOf(form, "smtp", PRESETS[chosen], kept?.smtp);
  const [receiver, sender] = [providerOfHost(imap.host), providerOfHost(smtp.host)];
  refuseMicrosoft([receiver, sender]);
  const provider = chosen === "custom" && receiver === sender ? sender : chosen;
  const login = loginOf(form, provider, { imap, smtp }, saved?.credentials);
  return { provider, credentials: { imap, smtp, login } };
}
