import type { z } from "zod";
import type { Text } from "@/lib/platform/i18n";

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/** One method of one path under /api/v1, other than a tool's. */
export interface Route {
  /** The function's name in a generated client. */
  id: string;
  call: `${Method} /${string}`;
  summary: Text;
  details?: Text;
  query?: z.ZodType;
  /** A schema for JSON, or the media type of a file. */
  body?: z.ZodType | string;
  /** Of the JSON body or, without one, of the query. */
  example?: object;
  /** A schema, or the name of the tool whose data it is. Without this or `gives`, the data is null. */
  data?: z.ZodType | string;
  /** The media types of an answer that is not the result object. */
  gives?: string[];
  /** It may answer 204. */
  mayBeEmpty?: true;
  /** It is an action, which has a receipt and may wait for a card. */
  isAction?: true;
}

export interface RouteGroup {
  title: Text;
  routes: Route[];
}
