"use client";

import { useRouter } from "next/navigation";
import type { Result } from "@/lib/tools/results";
import { useRequest } from "./use-request";

export interface Api extends ReturnType<typeof useRequest> {
  /** A file goes as it is, and anything else as JSON. */
  call: <Data>(
    method: "POST" | "PUT" | "DELETE",
    path: string,
    body?: object,
  ) => Promise<Result<Data> | null>;
}

/** For calls that wait on another server. Next runs server actions one at a time for each tab. */
export function useApi(area: string): Api {
  const request = useRequest();
  const router = useRouter();
  return {
    ...request,
    call: <Data>(method: string, path: string, body?: object) =>
      request.run(async () => {
        const response = await fetch(`/api/v1/${area}/${path}`, {
          method,
          body: body instanceof Blob ? body : JSON.stringify(body),
        });
        router.refresh();
        return (await response.json()) as Result<Data>;
      }),
  };
}
