import type { Scenario } from "./catalogue.ts";
import { memory, type Need, npmPackages, program } from "./needs.ts";

/** The authors' tests call the first two. Backends use the third, which the authors' images happen to have. */
const EVERYWHERE = [program("sqlite3", "sqlite3"), program("ps", "procps"), program("unzip", "unzip")];

/**
 * What stands in for each of the authors' install commands. Where they leave a version open, it is the one of February
 * 2025, when they published.
 */
const INSTALLS: [command: RegExp, needs: Need[]][] = [
  // These prepare apt and Node, which are here already.
  [/^(?:apt-get (?:update|upgrade -y|install -y (?:sudo|nodejs))|npm -v|curl -sL \S+\/setup_\d+\.x \|.*)$/, []],
  [/^apt-get install g\+\+ make -y && node -v$/, [program("g++", "g++"), program("make", "make")]],
  [/^apt-get install ffmpeg -y$/, [program("ffmpeg", "ffmpeg")]],
  [/^apt-get install imagemagick -y$/, [program("convert", "imagemagick"), program("identify", "imagemagick")]],
  [/^apt-get install poppler-utils -y$/, [program("pdftotext", "poppler-utils"), program("pdfunite", "poppler-utils")]],
  [/^npm install -g typescript$/, [npmPackages({ typescript: "5.7.3" }, "/opt/global/node_modules")]],
  [/^npm install csv-parser@3\.1\.0$/, [npmPackages({ "csv-parser": "3.1.0" }, "/node_modules")]],
  [/^npm install unzipper$/, [npmPackages({ unzipper: "0.12.3" }, "/node_modules")]],
];

/** One test of FrameExtract builds an upload of 4 GB in memory, and then copies it. */
export function isHeavy({ id }: Scenario): boolean {
  return id === "FrameExtract";
}

/** For the tests, a build and a server together. */
export function testMemoryGb(scenario: Scenario): number {
  return isHeavy(scenario) ? 11 : 5;
}

function commandsOf({ installs }: Scenario, framework: string): string[] {
  return [...(installs._all_ ?? []), ...(installs[framework.split("-")[0] ?? ""] ?? [])];
}

export function unknownInstall(scenario: Scenario, framework: string): string | undefined {
  return commandsOf(scenario, framework).find((command) => !INSTALLS.some(([known]) => known.test(command)));
}

export function scenarioNeeds(scenario: Scenario, framework: string): Need[] {
  const commands = commandsOf(scenario, framework);
  const own = INSTALLS.flatMap(([known, needs]) => (commands.some((command) => known.test(command)) ? needs : []));
  return [...EVERYWHERE, ...own, memory(testMemoryGb(scenario))];
}
