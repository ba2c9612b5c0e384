import { EventEmitter } from "node:events";

/** Tells waiters in this process that a row has changed, and counts changes for pages that poll. */
export class Events {
  private readonly emitter = new EventEmitter().setMaxListeners(0);
  private readonly pauses = new Set<NodeJS.Timeout>();
  private readonly versions = new Map<string, number>();

  /** Call after the commit. A topic is the id of a user, an action or a chat, or the name of some background work. */
  notify(topic: string): void {
    this.emitter.emit(topic);
  }

  listen(topic: string, listener: () => void): void {
    this.emitter.on(topic, listener);
  }

  /** Resolves at the next notice, or after a pause, because another process may have made the change. */
  next(topic: string): Promise<void> {
    return new Promise((resolve) => {
      const wake = () => {
        clearTimeout(timer);
        this.pauses.delete(timer);
        this.emitter.off(topic, wake);
        resolve();
      };
      const timer = setTimeout(wake, 250);
      this.pauses.add(timer);
      this.emitter.on(topic, wake);
    });
  }

  /** A pause that nobody awaits any more must not keep a finished command from exiting. */
  close(): void {
    for (const timer of this.pauses) timer.unref();
  }

  /** Marks these people's open pages as out of date. */
  touch(...userIds: string[]): void {
    for (const id of userIds) this.versions.set(id, this.version(id) + 1);
  }

  /** Everyone whose pages have been out of date since this process started. */
  touched(): string[] {
    return [...this.versions.keys()];
  }

  version(userId: string): number {
    return this.versions.get(userId) ?? 0;
  }
}
