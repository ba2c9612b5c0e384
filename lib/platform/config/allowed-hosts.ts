/** `hostname` is spelt as a URL spells it. An entry without a port allows every port of its host. */
export function isListed(hostname: string, port: number, allowedHosts: string[]): boolean {
  return allowedHosts.some((entry) => {
    const listedPort = /:(\d+)$/.exec(entry)?.[1];
    return (!listedPort || Number(listedPort) === port) && new URL(`http://${entry}`).hostname === hostname;
  });
}
