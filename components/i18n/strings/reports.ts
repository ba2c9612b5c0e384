import type { Strings } from "./strings";

export const REPORTS = {
  reports: {
    open: ["Open", "打开"],
    send: ["Send", "发送"],
    print: ["Print", "打印"],
    download: ["Download as {format}", "下载为 {format}"],
  },
} satisfies Strings;
