import { z } from "zod";
import { queryOf, route } from "@/app/api/_http/route";
import { validate } from "@/lib/platform/validate";
import { runtime } from "@/lib/shared-runtime";
import { pageInput } from "@/lib/tools/paging";
import { success } from "@/lib/tools/results";

const pageSchema = z.strictObject({ cursor: pageInput.cursor });

export const { GET, POST, PUT, PATCH, DELETE } = route({
  GET: async ({ user }, request) =>
    success(await runtime().chats.list(user, validate(pageSchema, queryOf(request)))),
});
