import { runtime } from "@/lib/shared-runtime";
import { success } from "@/lib/tools/results";

export const dynamic = "force-dynamic";

export async function GET(): Promise<Response> {
  await runtime().platform.db.$queryRaw`SELECT 1`;
  return Response.json(success({ status: "ready" }));
}
