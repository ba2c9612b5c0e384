import { AppError } from "@/lib/platform/errors";

export const MB = 1024 * 1024;
export const MOST_UNPACKED_MB = 500;
export const MOST_HEAP_MB = 256;
/** The heap's limit does not count buffers, which is where a PDF's streams unpack. */
export const MOST_RESIDENT_MB = 640;
export const MOST_SECONDS = 60;
/** More than the largest text file has. Only one that unpacks can reach it. */
export const MOST_CHARACTERS = 60_000_000;

const SPLIT_IT = { en: "Split it into smaller files.", zh: "请拆分为较小的文件。" };

function pastLimit(en: string, zh: string): AppError {
  return new AppError("LIMIT_EXCEEDED", { en: `${en} ${SPLIT_IT.en}`, zh: zh + SPLIT_IT.zh });
}

export function unpacksTooLarge(): AppError {
  return pastLimit(
    `A file may unpack to at most ${MOST_UNPACKED_MB} MB, and this one holds more.`,
    `文件解压后最多 ${MOST_UNPACKED_MB} MB，此文件超出了限制。`,
  );
}

export function needsTooMuchMemory(): AppError {
  return pastLimit(
    `Reading a file may use at most ${MOST_HEAP_MB} MB of memory, and this one needs more.`,
    `读取一个文件最多可用 ${MOST_HEAP_MB} MB 内存，此文件需要更多。`,
  );
}

export function takesTooLong(seconds: number): AppError {
  return pastLimit(
    `Reading a file may take at most ${seconds} seconds, and this one takes longer.`,
    `读取一个文件最多 ${seconds} 秒，此文件需要更长时间。`,
  );
}

export function holdsTooMuchText(): AppError {
  const most = MOST_CHARACTERS.toLocaleString("en");
  return pastLimit(
    `To be read in ${MOST_HEAP_MB} MB of memory, a file may hold at most ${most} characters, and this one holds more.`,
    `读取文件最多可用 ${MOST_HEAP_MB} MB 内存，因此文件最多可含 ${most} 个字符，此文件超出了限制。`,
  );
}
