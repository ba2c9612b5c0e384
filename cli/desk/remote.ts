import { setTimeout as sleep } from "node:timers/promises";
import { cleanPath } from "@/lib/office/files/paths";
import type { ToolListing } from "@/lib/tools/registry";
import type { Action } from "@/lib/tools/results";
import { errorBody, Refusal } from "../refusals";
import type { Terminal } from "../terminal/terminal";
import type { Desk, TurnStream } from "./desk";
import { type Call, request, resultIn, type Server, unreachable } from "./server";

const POLL_MS = 250;

const part = encodeURIComponent;

function query(values: object = {}): string {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return given.length > 0 ? `?${new URLSearchParams(given)}` : "";
}

/** Checked here, since a URL would resolve ".." before the server could refuse it. */
function filePath(path: string): string {
  return `/files/${cleanPath(path).split("/").map(part).join("/")}`;
}

export function remoteDesk(server: Server, terminal: Terminal): Desk {
  const send = (path: string, call?: Call) => request(server, terminal, path, call);
  const result = async (path: string, call?: Call) => resultIn(server, await send(path, call));
  const dataIn = async <Data>(response: Response) => {
    const { data, error } = await resultIn(server, response);
    if (error) throw new Refusal(error);
    return data as Data;
  };
  const data = async <Data>(path: string, call?: Call) => dataIn<Data>(await send(path, call));
  const streamIn = (response: Response) =>
    response.headers.get("content-type")?.startsWith("text/event-stream")
      ? response.body!
      : dataIn<TurnStream>(response);
  const post = (body: unknown, headers?: Call["headers"]): Call => ({ method: "POST", body, headers });
  const tools = async () => (await data<{ tools: ToolListing[] }>("/tools")).tools;

  return {
    isLocal: false,
    tools,
    tool: async (name) => (await tools()).find((tool) => tool.name === name),
    callTool: (name, input, key) =>
      result(`/tools/${part(name)}`, post(input, key ? { "Idempotency-Key": key } : {})),

    actions: (filter) => data(`/actions${query(filter)}`),
    action: async (id) => (await data<{ action: Action }>(`/actions/${part(id)}`)).action,
    awaitAction: () => sleep(POLL_MS),
    // The server records whatever a token decides as delegated.
    decide: async (id, verb, body) =>
      (await data<{ action: Action }>(`/actions/${part(id)}/${verb}`, post(body))).action,

    chats: () => data("/chats"),
    chat: (id) => data(`/chats/${part(id)}`),
    post: async (chatId, message) => streamIn(await send(`/chats/${part(chatId)}/messages`, post(message))),
    async watch(chatId, messageId) {
      const response = await send(`/chats/${part(chatId)}/stream${query({ message_id: messageId })}`);
      return response.status === 204 ? null : streamIn(response);
    },
    stop: (chatId) => data(`/chats/${part(chatId)}/stop`, post({})),

    async compare(path, bytes) {
      const response = await send(filePath(path));
      if (response.ok && Number(response.headers.get("content-length") ?? bytes.length) === bytes.length) {
        const held = await response
          .arrayBuffer()
          .catch((error: unknown) => Promise.reject(unreachable(server, error)));
        return bytes.equals(Buffer.from(held)) ? "same" : "different";
      }
      await response.body?.cancel();
      // Any other refusal comes again, in words, when the file is uploaded.
      return response.ok ? "different" : "absent";
    },
    upload: (path, body, options) => result(filePath(path) + query(options), { method: "PUT", body }),
    importCalendar: (name, bytes) => result(`/calendars/import${query({ name })}`, post(bytes)),

    report: (thrown) => errorBody(thrown, terminal.locale),
  };
}
