"use client";

import { useState } from "react";
import { useQuery } from "../ui/use-query";

/**
 * Which composer is open. It is in the address, so that a reload opens it again with what was typed. The address
 * changes only after a while, though, and until then the first letters of a message would be taken for shortcuts.
 */
export function useComposing(): [open: string, setOpen: (how: string) => void] {
  const query = useQuery();
  const inAddress = query.get("compose");
  const [state, setState] = useState({ inAddress, open: inAddress });
  if (state.inAddress !== inAddress) setState({ inAddress, open: inAddress });
  return [
    state.open,
    (open) => {
      setState({ inAddress, open });
      query.setLocally({ compose: open, draft: null, attach: null });
    },
  ];
}
