import { readBytes } from "@/app/api/_http/body";
import { queryOf, route } from "@/app/api/_http/route";
import { runtime } from "@/lib/shared-runtime";

export const { GET, POST, PUT, PATCH, DELETE } = route(
  {
    async POST(caller, request) {
      const { taskFiles } = runtime();
      return taskFiles.preview(caller, await readBytes(request, taskFiles.mostMegabytes), queryOf(request));
    },
  },
  { forReaders: ["POST"] },
);
