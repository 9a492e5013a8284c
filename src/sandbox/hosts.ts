import { packagePath } from "../core/paths.ts";
import type { Mount } from "./sandbox.ts";

/** Without it, "localhost" has no address in a sandbox. */
export const HOSTS: Mount = { host: packagePath("runtime", "projects", "hosts"), at: "/etc/hosts" };
