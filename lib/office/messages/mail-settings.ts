import { unescape as decode } from "node:querystring";
import { z } from "zod";
import type { Settings } from "@/lib/platform/config/settings";
import { invalid } from "@/lib/platform/errors";
import { validate } from "@/lib/platform/validate";
import { checkSmtp, teamServer } from "./smtp";

/** The Settings page's mail form. An empty password means "keep the saved one". */
export const formSchema = z.strictObject({
  host: z.string().trim(),
  port: z.string().trim(),
  user: z.string().trim(),
  password: z.string(),
  from: z.string().trim(),
});
export type MailForm = z.infer<typeof formSchema>;

export interface MailView {
  form: MailForm;
  hasPassword: boolean;
  locks: Record<string, string>;
}

const IMPLICIT_TLS_PORTS = ["465", "994"];

export class MailSettings {
  constructor(private readonly settings: Settings) {}

  view(): MailView {
    const url = this.savedUrl();
    const form = {
      host: url?.hostname ?? "",
      port: url?.port || (url?.protocol === "smtps:" ? "465" : "587"),
      user: decode(url?.username ?? ""),
      password: "",
      from: this.settings.current.mail.from ?? "",
    };
    return { form, hasPassword: Boolean(url?.password), locks: this.settings.locks("mail") };
  }

  async test(form: unknown): Promise<void> {
    const url = this.settings.preview("mail", this.toValues(form)).mail.smtp_url;
    if (!url) throw invalid("host", { en: "Enter the mail server's name.", zh: "请填写邮件服务器地址。" });
    await checkSmtp(teamServer(url));
  }

  save(form: MailForm): Promise<void> {
    return this.settings.save("mail", this.toValues(form));
  }

  private savedUrl(): URL | undefined {
    const { smtp_url } = this.settings.current.mail;
    return smtp_url ? new URL(smtp_url) : undefined;
  }

  private toValues(typed: unknown): Record<string, unknown> {
    const form = validate(formSchema, typed);
    const { host, user } = form;
    const port = form.port || "587";
    const locks = this.settings.locks("mail");
    const from = (!locks.from && form.from) || undefined;
    if (!host || locks.smtp_url) return { from };
    if (!/^[\w.-]+$|^\[[\da-f:]+\]$/i.test(host) || !/^\d{1,5}$/.test(port)) {
      throw invalid("host", {
        en: "Give the server's name alone, such as smtp.example.com, and its port as a number.",
        zh: "请只填写服务器名称（如 smtp.example.com），端口请填写数字。",
      });
    }
    // The saved password goes only to the host that it was saved for.
    const saved = this.savedUrl();
    const isSameHost = saved?.hostname === host;
    const password = encodeURIComponent(form.password) || (isSameHost ? saved.password : "");
    const login = user ? `${encodeURIComponent(user)}:${password}@` : "";
    const isSameServer = isSameHost && saved.port === port;
    const protocol = isSameServer ? saved.protocol : IMPLICIT_TLS_PORTS.includes(port) ? "smtps:" : "smtp:";
    return { from, smtp_url: `${protocol}//${login}${host}:${port}${isSameServer ? saved.search : ""}` };
  }
}
