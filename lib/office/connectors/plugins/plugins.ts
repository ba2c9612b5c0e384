import { hash } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { Mutex, Semaphore } from "async-mutex";
import { z } from "zod";
import { AppError } from "@/lib/platform/errors";
import { explain } from "@/lib/platform/failures";
import type { Text } from "@/lib/platform/i18n";
import type { Platform } from "@/lib/platform/services";
import type { OpenContext, SendOutcome, Tool } from "@/lib/tools/define";
import { DEFAULT_TIMEOUT_SECONDS } from "@/lib/tools/registry";
import type { PluginDefinition } from "@/plugin";
import { untilAborted } from "../limits";
import { type Input, outsideTool } from "../outside-tool";
import { checkDefinition, inputOf } from "./definition";
import { runPlugin } from "./run-plugin";

const LOAD_SECONDS = 5;
/** For each plug-in, so that one that hangs holds up no other. */
const MOST_AT_ONCE = 4;

type Outcome = { definition: PluginDefinition } | { problem: Text };
type Data = Record<string, unknown>;

export interface Loaded {
  file: string;
  hash: string;
  tool?: Tool;
  problem?: Text;
}

const NEVER_LOADS = new AppError("TIMEOUT", {
  en: `It took more than ${LOAD_SECONDS} seconds to load. Move slow work into run().`,
  zh: `加载超过 ${LOAD_SECONDS} 秒。请把耗时的工作移到 run() 中。`,
});

/** The files in the data folder's `plugins/`. What each gave is stored, and asked for again when it changes. */
export class Plugins {
  readonly folder: string;
  loaded: Loaded[] = [];
  private readonly scanning = new Mutex();
  private readonly loading = new Semaphore(MOST_AT_ONCE);

  constructor(
    private readonly platform: Platform,
    dataDir: string,
    private readonly onChange: () => void,
  ) {
    this.folder = join(dataDir, "plugins");
  }

  /** `afresh` also loads unchanged files, since what they import may have changed. */
  scan({ afresh = false } = {}): Promise<void> {
    return this.scanning.runExclusive(async () => {
      const names = await readdir(this.folder).catch(() => []);
      const files = names.filter((name) => /^[^._].*\.m?js$/.test(name)).sort();
      const found = await Promise.all(files.map((file) => this.load(file, afresh)));
      if (found.length === this.loaded.length && found.every((each) => this.loaded.includes(each))) return;
      this.loaded = found;
      this.onChange();
    });
  }

  private hashOf(file: string): Promise<string> {
    return readFile(join(this.folder, file)).then(
      (bytes) => hash("sha256", bytes),
      () => "",
    );
  }

  private async load(file: string, afresh: boolean): Promise<Loaded> {
    const { db } = this.platform;
    const hash = await this.hashOf(file);
    const kept = this.loaded.find((each) => each.file === file && each.hash === hash);
    if (kept && !afresh) return kept;
    const stored = afresh ? null : await db.plugin.findUnique({ where: { file, hash } });
    const outcome = stored ? (JSON.parse(stored.outcome) as Outcome) : await this.describe(file);
    const row = { hash, outcome: JSON.stringify(outcome) };
    if (!stored) await db.plugin.upsert({ where: { file }, create: { file, ...row }, update: row });
    return "problem" in outcome
      ? { file, hash, ...outcome }
      : { file, hash, tool: this.toolOf(file, hash, outcome.definition) };
  }

  private describe(file: string): Promise<Outcome> {
    return this.loading.runExclusive(async () => {
      const late = new AbortController();
      const timer = setTimeout(() => late.abort(NEVER_LOADS), LOAD_SECONDS * 1000);
      try {
        const outcome = await runPlugin(join(this.folder, file), undefined, late.signal, this.platform.log);
        if ("failure" in outcome) throw outcome.failure;
        return { definition: checkDefinition(outcome.receipt) };
      } catch (error) {
        return { problem: explain(error).text };
      } finally {
        clearTimeout(timer);
      }
    });
  }

  private toolOf(file: string, hash: string, definition: PluginDefinition): Tool {
    const { name, description, title = name, examples = [], readOnly = false } = definition;
    const places = new Semaphore(MOST_AT_ONCE);
    return outsideTool<Data>({
      ...{ name, description, examples, source: file, tags: ["plugin"], isReadOnly: readOnly, edition: hash },
      title: typeof title === "string" ? { en: title, zh: title } : title,
      input: inputOf(definition),
      output: z.looseObject({}),
      timeoutSeconds: definition.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS,
      noAnswer: {},
      call: async (input, context) => {
        const place = places.acquire();
        try {
          await untilAborted(place, context.signal);
          if ((await this.hashOf(file)) !== hash) throw await this.edited(file);
        } catch (error) {
          void place.then(([, release]) => release());
          return { failure: explain(error) };
        }
        return this.call(file, input, context).finally((await place)[1]);
      },
      render: (data) => JSON.stringify(data),
    });
  }

  private async edited(file: string): Promise<AppError> {
    await this.scan();
    const text = {
      en: `The plug-in ${file} has just been changed or removed, so nothing ran. Ask again.`,
      zh: `插件 ${file} 刚被修改或删除，未执行任何操作。请重新发起。`,
    };
    return new AppError("CONFLICT", text, { retryable: true });
  }

  private async call(file: string, input: Input, context: OpenContext): Promise<SendOutcome<Data>> {
    const { name, email, timeZone, locale } = context.user;
    const call = { input, user: { name, email, timeZone, locale }, now: context.now.getTime() };
    const outcome = await runPlugin(join(this.folder, file), call, context.signal, this.platform.log);
    if ("failure" in outcome) return outcome;
    const { receipt = {} } = outcome;
    const isObject = receipt && typeof receipt === "object" && !Array.isArray(receipt);
    return { receipt: isObject ? (receipt as Data) : { result: receipt } };
  }
}
