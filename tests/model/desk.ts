import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import type { Client } from "../support/client";
import { type ModelServer, type ModelServerOptions, startModelServer } from "../support/model-server";
import { Office } from "../support/office";
import { followTalks, Talk } from "./talk";

export interface Wiring {
  mock?: ModelServerOptions;
  /** The `model` section of config.yaml, less the address. */
  settings?: Record<string, string | number>;
  env?: Record<string, string>;
}

/** The built server with one user, Ann, and a scripted model. A test fails if it leaves a refusal untaken. */
export class Desk {
  readonly office = new Office();
  model!: ModelServer;
  ann!: Client;

  constructor() {
    beforeAll(async () => {
      this.ann = await this.office.addUser("Ann Lee");
    });
    afterEach(() => expect(this.takeRefusals()).toEqual([]));
    afterAll(async () => {
      await this.office.close();
      await this.model?.close();
    });
  }

  /** Restarts the server on a new model. */
  async connect({ mock, settings, env = {} }: Wiring = {}) {
    await this.office.stop();
    await this.model?.close();
    this.model = followTalks(await startModelServer(mock));
    const config = { model: { ...settings, base_url: this.model.url } };
    writeFileSync(join(this.office.dataDir, "config.yaml"), JSON.stringify(config));
    this.office.env = env;
    await this.office.start();
  }

  async restart() {
    await this.office.stop();
    await this.office.start();
  }

  talk(client = this.ann) {
    return new Talk(client);
  }

  takeRefusals() {
    return this.model?.refusals.splice(0) ?? [];
  }

  async addTask(title: string, fields: object = {}, client = this.ann) {
    return (await client.tool<{ task: { id: string } }>("create_task", { title, ...fields })).data.task.id;
  }

  async tasks(query: string, client = this.ann) {
    return (await client.tool<{ tasks: Record<string, unknown>[] }>("list_tasks", { query })).data.tasks;
  }

  async inbox(query: string, client: Client) {
    return (await client.tool<{ messages: { id: string }[] }>("search_messages", { query })).data.messages;
  }
}
