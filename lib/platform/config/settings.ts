import { isDeepStrictEqual } from "node:util";
import { Mutex } from "async-mutex";
import { symmetricDecrypt, symmetricEncrypt } from "better-auth/crypto";
import type { Db } from "../db/client";
import { invalid } from "../errors";
import { fixedValues, type Layers, mergeLayers, type Saved } from "./layers";
import type { Config, NamedSection, Section } from "./schema";

type Values = Record<string, unknown>;

/** The settings in force, and the part of them that the Settings page changes. */
export class Settings {
  current: Config;
  private readonly saving = new Mutex();

  private constructor(
    private readonly layers: Layers,
    private readonly db: Db,
    private readonly secret: string,
    private saved: Saved,
  ) {
    this.current = mergeLayers(layers, saved);
  }

  static async load(layers: Layers, db: Db, secret: string): Promise<Settings> {
    const saved: Partial<Record<string, Values>> = {};
    for (const { section, sealed } of await db.setting.findMany()) {
      const json = await symmetricDecrypt({ key: secret, data: sealed }).catch(() => {
        throw invalid("DESKHAND_SECRET", {
          en: `The saved ${section} settings were encrypted with another secret. Put back the DESKHAND_SECRET or secret.key that this data folder was made with.`,
          zh: `已保存的 ${section} 设置使用了另一个密钥加密。请恢复创建此数据目录时使用的 DESKHAND_SECRET 或 secret.key。`,
        });
      });
      saved[section] = JSON.parse(json) as Values;
    }
    return new Settings(layers, db, secret, saved);
  }

  get dataDir(): string {
    return this.layers.dataDir;
  }

  /** Takes up what another process has saved, for a command that runs for long beside the server. */
  reload(): Promise<void> {
    return this.saving.runExclusive(async () => {
      const before = this.saved;
      const { saved, current } = await Settings.load(this.layers, this.db, this.secret);
      if (this.saved !== before || isDeepStrictEqual(saved, before)) return;
      [this.saved, this.current] = [saved, current];
    });
  }

  /** Port 0 leaves the choice to the system, and links need the one that it chose. */
  listensOn(port: number): void {
    if (this.current.port === port) return;
    this.layers.fixed.set("port", { value: String(port), source: "PORT" });
    this.current = mergeLayers(this.layers, this.saved);
  }

  /** For each field of a section that the page cannot change, the variable that fixes it. */
  locks(section: Section): Record<string, string> {
    const locks: Record<string, string> = {};
    for (const [key, { source }] of fixedValues(this.layers, this.saved)) {
      if (key.startsWith(`${section}.`)) locks[key.slice(section.length + 1)] = source;
    }
    return locks;
  }

  /** The variable that fixes a setting which has no fields. */
  lockOf(section: Section): string | undefined {
    return this.layers.fixed.get(section)?.source;
  }

  /** What would be in force if these values were saved. Throws if they are wrong. */
  preview<Name extends Section>(section: Name, values: Saved[Name]): Config {
    return mergeLayers(this.layers, { ...this.saved, [section]: values });
  }

  async save<Name extends Section>(section: Name, values: Saved[Name]): Promise<void> {
    this.preview(section, values);
    const sealed = await this.seal(JSON.stringify(values));
    await this.db.setting.upsert({ where: { section }, create: { section, sealed }, update: { sealed } });
    this.saved = { ...this.saved, [section]: values };
    this.current = mergeLayers(this.layers, this.saved);
  }

  /** Saves one entry of a named section. Null removes it. */
  saveEntry(section: NamedSection, name: string, entry: object | null): Promise<void> {
    return this.saving.runExclusive(() => {
      const isInFile = Object.hasOwn(this.layers.file[section] ?? {}, name);
      const others = Object.entries(this.saved[section] ?? {}).filter(([other]) => other !== name);
      return this.save(section, Object.fromEntries(entry || isInFile ? [...others, [name, entry]] : others));
    });
  }

  /** Whether the page saved this entry, and not config.yaml. */
  isSaved(section: NamedSection, name: string): boolean {
    return Object.hasOwn(this.saved[section] ?? {}, name);
  }

  /** Encrypts a credential for the database. */
  seal(text: string): Promise<string> {
    return symmetricEncrypt({ key: this.secret, data: text });
  }

  /** Rejects if it was sealed under another secret. */
  unseal(sealed: string): Promise<string> {
    return symmetricDecrypt({ key: this.secret, data: sealed });
  }
}
