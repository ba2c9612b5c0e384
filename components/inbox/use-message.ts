"use client";

import { useEffect, useState } from "react";
import type { Message, Reading } from "@/lib/office/messages/read-message";
import { readTool } from "@/lib/server-actions/tools";
import { type Result, success } from "@/lib/tools/results";
import { useSettled } from "../ui/use-request";

/** Read once, since a message's text never changes. Undefined until it has come. */
export function useMessage(id: string | null): Result<Message> | undefined {
  const [answer, setAnswer] = useState<Result<Message>>();
  const settled = useSettled();
  useEffect(() => {
    if (!id) return;
    void settled(readTool<Reading>("read_message", { id })).then((result) =>
      setAnswer(result.ok ? success(result.data.message) : result),
    );
  }, [id, settled]);
  return answer;
}
