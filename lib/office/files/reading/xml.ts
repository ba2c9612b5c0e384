import { Parser } from "htmlparser2";
import { Unreadable } from "./problems";
import type { Zip } from "./zip";

export type Attributes = Record<string, string | undefined>;

/** Element names come without their prefix, which each program chooses for itself. */
export interface XmlHandlers {
  open?(name: string, attributes: Attributes): void;
  text?(text: string): void;
  close?(name: string): void;
}

/** The parser slows down with each element that is open, and no program writes so many. */
const MOST_OPEN_ELEMENTS = 20_000;

export function assertShallow(depth: number): void {
  if (depth > MOST_OPEN_ELEMENTS) throw new Unreadable("damaged");
}

const localName = (name: string) => name.slice(name.indexOf(":") + 1);

/** An attribute that has a prefix, such as r:id, whatever the prefix is. */
export function prefixed(attributes: Attributes, name: string): string | undefined {
  for (const key in attributes) if (key.endsWith(`:${name}`)) return attributes[key];
  return undefined;
}

/** Passes a part through the handlers. After each chunk it hands on what they have put in `output`. */
export async function* streamXml<Item>(
  zip: Zip,
  part: string,
  handlers: XmlHandlers,
  output: Item[],
): AsyncGenerator<Item> {
  let depth = 0;
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        assertShallow(++depth);
        handlers.open?.(localName(name), attributes);
      },
      ontext: (text) => handlers.text?.(text),
      onclosetag(name) {
        depth--;
        handlers.close?.(localName(name));
      },
    },
    { xmlMode: true },
  );
  let decoder: TextDecoder | undefined;
  for await (const chunk of await zip.read(part)) {
    decoder ??= new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[chunk[0]!] ?? "utf-8");
    parser.write(decoder.decode(chunk, { stream: true }));
    yield* output.splice(0);
  }
  parser.end();
  yield* output.splice(0);
}

export async function readXml(zip: Zip, part: string, handlers: XmlHandlers): Promise<void> {
  await streamXml(zip, part, handlers, []).next();
}

/** The handlers see nothing of these elements, or of what is inside them. */
export function skipping(names: string[], handlers: XmlHandlers): XmlHandlers {
  let depth = 0;
  return {
    open: (name, attributes) => (depth || names.includes(name) ? depth++ : handlers.open?.(name, attributes)),
    text: (text) => depth || handlers.text?.(text),
    close: (name) => (depth ? depth-- : handlers.close?.(name)),
  };
}
