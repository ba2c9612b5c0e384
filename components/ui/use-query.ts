"use client";

import { usePathname, useRouter, useSearchParams } from "next/navigation";

interface Query {
  get: (name: string) => string;
  /** This page's address with some parameters changed. An empty value removes one. */
  href: (changes: Record<string, string | null>) => string;
  set: (changes: Record<string, string | null>) => void;
  /** For a parameter that only the browser reads, so the server is not asked. */
  setLocally: (changes: Record<string, string | null>) => void;
}

/** Filters live in the address, so that a reload or a shared link keeps them. */
export function useQuery(): Query {
  const [router, path, params] = [useRouter(), usePathname(), useSearchParams()];
  const href: Query["href"] = (changes) => {
    const entries = Object.entries({ ...Object.fromEntries(params), ...changes }).filter(
      ([, value]) => value,
    );
    return entries.length > 0 ? `${path}?${new URLSearchParams(entries as string[][])}` : path;
  };
  return {
    get: (name) => params.get(name) ?? "",
    href,
    set: (changes) => router.replace(href(changes), { scroll: false }),
    setLocally: (changes) => history.replaceState(null, "", href(changes)),
  };
}
