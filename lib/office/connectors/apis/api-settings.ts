import { z } from "zod";
import { type ApiConfig, HEADER_NAME, isBaseAddress, KEY_PLACES } from "@/lib/platform/config/connectors";
import type { Settings } from "@/lib/platform/config/settings";
import { validate } from "@/lib/platform/validate";
import { oneLine } from "@/lib/tools/one-line";
import { checkedKey, expected, nameField } from "../forms";

const formSchema = z
  .strictObject({
    name: nameField,
    url: z
      .string()
      .trim()
      .refine(
        isBaseAddress,
        expected(
          "an address that starts with https://, or http:// on a local network, with no login or query in it",
          "以 https:// 开头的地址（局域网内可用 http://），且不含用户名、密码或查询参数",
        ),
      ),
    description: z.string().max(300).overwrite(oneLine),
    key: z.string().trim(),
    key_in: z.enum(KEY_PLACES),
    key_name: z.string().trim(),
  })
  .refine(({ key_in, key_name }) => !["header", "query"].includes(key_in) || HEADER_NAME.test(key_name), {
    path: ["key_name"],
    ...expected("a name such as X-Api-Key", "形如 X-Api-Key 的名称"),
  });
export type ApiForm = Record<keyof z.input<typeof formSchema>, string>;

/** Without its key, which never goes back to a page. */
export interface ApiView extends Omit<ApiConfig, "key"> {
  name: string;
  hasKey: boolean;
}

export class ApiSettings {
  constructor(private readonly settings: Settings) {}

  view(): ApiView[] {
    return Object.entries(this.settings.current.apis).map(([name, { key, ...shown }]) => ({
      ...shown,
      name,
      hasKey: Boolean(key),
    }));
  }

  /** Replaces one of the same name. A blank key keeps the old one, but a key never follows to another address. */
  save(form: ApiForm): Promise<void> {
    const { name, url, key, key_name, ...rest } = validate(formSchema, form);
    const before = this.settings.current.apis[name];
    return this.settings.saveEntry("apis", name, {
      ...{ ...rest, base_url: url, key_name: HEADER_NAME.test(key_name) ? key_name : undefined },
      key: checkedKey("key", key) ?? (before?.base_url === url ? before.key : undefined),
    });
  }

  remove(name: string): Promise<void> {
    return this.settings.saveEntry("apis", name, null);
  }
}
