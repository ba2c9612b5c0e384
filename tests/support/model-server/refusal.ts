import type { z } from "zod";
import type { HttpError, Vendor } from "./types";

interface RefusalDetails {
  status?: number;
  code?: string;
  param?: string;
}

const GOOGLE_STATUSES: Record<number, string> = {
  400: "INVALID_ARGUMENT",
  401: "UNAUTHENTICATED",
  404: "NOT_FOUND",
};

/** Thrown by a rule that a real server also enforces. */
export class Refusal extends Error {
  constructor(
    message: string,
    private readonly details: RefusalDetails = {},
  ) {
    super(message);
  }

  toHttpError(vendor: Vendor): HttpError {
    const { message } = this;
    const { status = 400, code = null, param = null } = this.details;
    if (vendor === "gemini") {
      return {
        status,
        body: { error: { code: status, message, status: GOOGLE_STATUSES[status] ?? "INTERNAL" } },
      };
    }
    if (vendor === "openrouter") return { status, body: { error: { message, code: status } } };
    const type = status >= 500 ? "api_error" : "invalid_request_error";
    return { status, body: { error: { message, type, param, code } } };
  }
}

export function parseOrRefuse<Output>(schema: z.ZodType<Output>, body: unknown): Output {
  const result = schema.safeParse(body);
  if (result.success) return result.data;
  const issue = result.error.issues[0];
  const param = issue?.path.join(".");
  throw new Refusal(`Invalid value for '${param}': ${issue?.message}.`, { code: "invalid_value", param });
}
