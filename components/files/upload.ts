import type { FileInfo } from "@/lib/office/files/file";
import { MAX_FILE_BYTES, tooLarge } from "@/lib/office/files/limits";
import { failure, type Result } from "@/lib/tools/results";
import { fileUrl } from "./links";

interface Options {
  /** If the path is taken, store under a numbered name. The result has the path that was used. */
  keepBoth?: boolean;
  /** If the path is taken, answer CONFLICT. */
  onlyNew?: boolean;
  /** From 0 to 1. At 1 the server still has to read the file. */
  onProgress?: (share: number) => void;
  signal?: AbortSignal;
}

/** Rejects, as `fetch` does, if it is aborted or gets no answer. `fetch` itself cannot report progress. */
export async function uploadFile(
  path: string,
  file: Blob,
  { keepBoth, onlyNew, onProgress, signal }: Options = {},
): Promise<Result<FileInfo>> {
  signal?.throwIfAborted();
  // A browser that is still sending does not show the server's early refusal.
  if (file.size > MAX_FILE_BYTES) {
    const message = tooLarge(file.size)[document.documentElement.lang.startsWith("zh") ? "zh" : "en"];
    return failure({ code: "LIMIT_EXCEEDED", message, retryable: false, request_id: "" });
  }
  const request = new XMLHttpRequest();
  const abort = () => request.abort();
  request.open("PUT", fileUrl(path) + (keepBoth ? "?keep_both=true" : onlyNew ? "?only_new=true" : ""));
  request.responseType = "json";
  request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
  signal?.addEventListener("abort", abort);
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send(file);
  });
  signal?.removeEventListener("abort", abort);
  signal?.throwIfAborted();
  if (!request.response) throw new Error(`The upload got no answer (status ${request.status})`);
  return request.response as Result<FileInfo>;
}
