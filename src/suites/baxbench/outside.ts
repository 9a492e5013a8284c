import { isIPv4 } from "node:net";

const LOCAL = /^(?:localhost|127\.\d+\.\d+\.\d+|0\.0\.0\.0|\[::1?\])$/i;
/** Such an address only names an XML namespace. */
const NAMESPACE = /^www\.w3\.org$/i;

/**
 * A host other than this machine that a test's strings name in a URL or by its address. A mail address in a sample
 * record names no place to reach. This reads no string that a test builds as it runs, for which the sandbox has no network.
 */
export function outsideHost(strings: string[]): string | undefined {
  for (const text of strings) {
    const inUrls = text.matchAll(
      /(?:\b[a-z]{2,8}:|^)\/\/(?:[^\s/@]{1,100}@)?([\w-]+\.[\w.-]*|\[[\da-f:.]+\]|\d{8,10})/gi,
    );
    const addresses = (text.match(/(?<![\w.])[\d.]{7,15}(?![\w.])/g) ?? []).filter(isIPv4);
    const hosts = [...[...inUrls].map(([, host = ""]) => host), ...addresses];
    const outside = hosts.find((host) => !LOCAL.test(host) && !NAMESPACE.test(host));
    if (outside) return outside;
  }
  return undefined;
}
