import { readBytes } from "@/app/api/_http/body";
import { queryOf, route } from "@/app/api/_http/route";
import { MAX_FILE_MEGABYTES } from "@/lib/office/files/limits";
import { runtime } from "@/lib/shared-runtime";

export const { GET, POST, PUT, PATCH, DELETE } = route({
  async POST(caller, request) {
    const bytes = await readBytes(request, MAX_FILE_MEGABYTES);
    return runtime().calendarFiles.import(caller, bytes, queryOf(request).name);
  },
});
