import { queryOf, route } from "@/app/api/_http/route";
import { runtime } from "@/lib/shared-runtime";

export const { GET, POST, PUT, PATCH, DELETE } = route(
  {
    async POST({ user, isReadOnly, requestId }, request) {
      const { gate, mcp } = runtime();
      const [address, { tools }] = [gate.addressOf(request.headers), queryOf(request)];
      return (await mcp()).answer({ user, isReadOnly, requestId, address, tools }, request);
    },
  },
  { needsToken: true, forReaders: ["POST"] },
);
