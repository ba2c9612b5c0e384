import { z } from "zod";
import { readJson } from "@/app/api/_http/body";
import { route } from "@/app/api/_http/route";
import { validate } from "@/lib/platform/validate";
import { runtime } from "@/lib/shared-runtime";

const headerSchema = z.object({ "Idempotency-Key": z.string().min(1).max(255).nullable() });

export const { GET, POST, PUT, PATCH, DELETE } = route<{ name: string }>(
  {
    async POST(caller, request, { name }) {
      const { "Idempotency-Key": key } = validate(headerSchema, {
        "Idempotency-Key": request.headers.get("idempotency-key"),
      });
      return runtime().callTool(caller, name, await readJson(request), {
        key: key ? `caller:${key}` : undefined,
        atOnce: request.headers.get("prefer") === "respond-async",
      });
    },
  },
  // Reads are posted too, and `callTool` tells them from changes.
  { forReaders: ["POST"] },
);
