import type { ModelConfig } from "@/lib/platform/config/schema";
import type { Settings } from "@/lib/platform/config/settings";
import { Connection } from "./connection";
import { resolveEndpoint } from "./endpoint";

/** The connected model, made anew when the settings change. */
export class Models {
  private cached: { config: ModelConfig; connection: Connection | null } | undefined;

  constructor(private readonly settings: Settings) {}

  /** Null in basic mode. */
  current(): Connection | null {
    const config = this.settings.current.model;
    if (this.cached?.config !== config) {
      const endpoint = resolveEndpoint(config);
      this.cached = { config, connection: endpoint && new Connection(endpoint) };
    }
    return this.cached.connection;
  }
}
