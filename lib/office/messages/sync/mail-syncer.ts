import type { Platform } from "@/lib/platform/services";

/** Decides when mail accounts are synced. */
export class MailSyncer {
  constructor(private readonly platform: Platform) {}

  async startDue(): Promise<void> {
    await this.platform.db.mailAccount.deleteMany({ where: { isRemoved: true } });
  }

  async syncNow(_accountId: string): Promise<void> {}

  async stop(_accountId: string): Promise<void> {}

  close(): void {}
}
