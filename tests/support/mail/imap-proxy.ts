// Stands between Deskhand and a Dovecot, so that a test can see, refuse, hold and cut its commands.
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/** `mute` passes the command on and withholds every answer from then on. */
export type Verdict = "pass" | "cut" | "mute" | { refuse: string };

export interface ImapProxy {
  port: number;
  host: string;
  /** Without their tags. */
  commands: string[];
  /** `earlier` holds the commands of the same connection. */
  judge(command: string, earlier: string[]): Verdict;
  cutAll(): void;
  close(): void;
}

export async function startImapProxy(targetPort: number): Promise<ImapProxy> {
  const sockets = new Set<Socket>();
  const server = createServer({ noDelay: true }, (client) => {
    const target = connect({ port: targetPort, host: "127.0.0.1", noDelay: true });
    const earlier: string[] = [];
    let [pending, literalLeft, isMuted] = ["", 0, false];
    const cut = () => void [client.destroy(), target.destroy(), sockets.delete(client)];
    sockets.add(client.on("error", cut).on("close", cut));
    target.on("error", cut).on("end", () => client.end());
    target.on("data", (data: Buffer) => isMuted || client.write(data));

    function take(line: string): void {
      const [, tag, command] = /^(\w+) (.+)/.exec(line) ?? [];
      const verdict = command ? proxy.judge(command, earlier) : "pass";
      if (command) for (const log of [earlier, proxy.commands]) log.push(command);
      if (verdict === "cut") return cut();
      if (typeof verdict === "object") return void client.write(`${tag} NO ${verdict.refuse}\r\n`);
      isMuted ||= verdict === "mute";
      literalLeft = Number(/\{(\d+)\+?\}\r\n$/.exec(line)?.[1] ?? 0);
      target.write(line, "latin1");
    }

    client.on("data", (data: Buffer) => {
      pending += data.toString("latin1");
      for (let length; (length = Math.min(literalLeft, pending.length) || pending.indexOf("\n") + 1);) {
        const piece = pending.slice(0, length);
        pending = pending.slice(length);
        if (literalLeft === 0) take(piece);
        else {
          literalLeft -= length;
          target.write(piece, "latin1");
        }
      }
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  const proxy: ImapProxy = {
    ...{ port, host: `127.0.0.1:${port}`, commands: [], judge: () => "pass" },
    cutAll: () => sockets.forEach((socket) => socket.destroy()),
    close() {
      server.close();
      proxy.cutAll();
    },
  };
  return proxy;
}
