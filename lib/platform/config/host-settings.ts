import { z } from "zod";
import { invalid } from "../errors";
import { validate } from "../validate";
import type { Settings } from "./settings";

const formSchema = z.strictObject({ allowed_hosts: z.string().max(10_000) });

export interface AllowedHosts {
  hosts: string[];
  /** The variable that fixes them. */
  lock?: string;
}

/** The private servers that users' mail accounts and calendars may reach. */
export class HostSettings {
  constructor(private readonly settings: Settings) {}

  view(): AllowedHosts {
    return { hosts: this.settings.current.allowed_hosts, lock: this.settings.lockOf("allowed_hosts") };
  }

  async save(hosts: string): Promise<void> {
    const { lock } = this.view();
    if (lock) {
      throw invalid("allowed_hosts", {
        en: `The allowed hosts are fixed by ${lock}. Change them there, and restart.`,
        zh: `允许的主机由 ${lock} 指定。请在那里修改后重启。`,
      });
    }
    await this.settings.save("allowed_hosts", validate(formSchema, { allowed_hosts: hosts }).allowed_hosts);
  }
}
