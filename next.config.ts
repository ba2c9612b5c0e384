import type { NextConfig } from "next";

const config: NextConfig = {
  poweredByHeader: false,
  agentRules: false,
  // `npm test` checks types. Doing it here too would only slow the first start.
  typescript: { ignoreBuildErrors: true },
  images: { unoptimized: true },
  turbopack: { root: import.meta.dirname },
  experimental: {
    // Holds and repeats a request that the network dropped, which is safe because every write has a key.
    useOffline: true,
    turbopackFileSystemCacheForBuild: false,
  },
};

export default config;
