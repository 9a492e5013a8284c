import { groupBy } from "../core/group.ts";
import { fingerprint } from "../core/hash.ts";
import type { ModelSpec, Provider } from "../core/model.ts";
import type { Condition, GraderSpec, SelectionFacts } from "../core/plan.ts";
import type { Consensus, Study } from "../core/study.ts";
import { readSpend } from "../store/attempts.ts";
import type { Cell, RunFacts } from "../store/cells.ts";
import type { Store } from "../store/open.ts";
import type { Spend } from "../store/write.ts";
import { panelIdentity } from "./comparable.ts";

/** What was really run: enough to run it again. */
export interface Provenance {
  runs: { started: string; versions: Record<string, string> }[];
  /** That of the latest run. */
  study?: Study;
  suites: ({ name: string; hash: string; samples: number } & SelectionFacts & Used)[];
  models: ({
    name: string;
    provider: Provider;
    id: string;
    baseUrl?: string;
    digest?: string;
    api?: ModelSpec["api"];
  } & Used)[];
  conditions: (Condition & Used)[];
  graders: ({ name: string; consensus: Consensus; voters: Voter[]; screen?: Voter } & Used)[];
  /** For models and judges, by the version that was served. `usd` is null where a price is unknown. */
  usage: (Omit<Spend, "unpriced" | "usd"> & { usd: number | null })[];
}

type Voter = Pick<GraderSpec, "name" | "version" | "description">;

function voterOf({ name, version, description }: GraderSpec): Voter {
  return { name, version, description };
}

/** Set where one name stood for several things in a folder: the results that this one was used for. */
export interface Used {
  usedFor?: string[];
}

const placeOf = ({ model, suite }: Cell): string => `${model.name} on ${suite}`;

/** Each distinct thing that the cells were run with. */
function variants<T extends { name: string }>(
  cells: Cell[],
  of: (cell: Cell) => T[],
  identity: (each: T) => unknown = (each) => each,
): (T & Used)[] {
  const uses = cells.flatMap((cell) => of(cell).map((thing) => ({ thing, cell })));
  const byName = groupBy(uses, ({ thing }) => thing.name);
  return [...byName.values()].flatMap((named) => {
    const kinds = [...groupBy(named, ({ thing }) => fingerprint(identity(thing))).values()];
    const places = kinds.flatMap((kind) => [...new Set(kind.map(({ cell }) => placeOf(cell)))]);
    const isToldApart = new Set(places).size === places.length;
    const use = (cell: Cell): string => placeOf(cell) + (isToldApart ? "" : ` under ${cell.condition.name}`);
    return kinds.map((kind) => {
      const usedFor = [...new Set(kind.map(({ cell }) => use(cell)))];
      return { ...(kind[0]?.thing as T), ...(kinds.length > 1 && { usedFor }) };
    });
  });
}

export function provenanceOf(store: Store, cells: Cell[], runs: RunFacts[]): Provenance {
  return {
    runs: runs.map(({ started, versions }) => ({ started, versions })),
    study: runs.at(-1)?.study,
    suites: variants(cells, ({ suite, selectionHash, samples, facts }) => [
      { name: suite, hash: selectionHash, samples, ...facts },
    ]),
    models: variants(cells, ({ model: { name, provider, id, baseUrl, digest, api } }) => [
      { name, provider, id, baseUrl, digest, api },
    ]),
    conditions: variants(cells, ({ condition }) => [condition]),
    graders: variants(cells, ({ panels }) => panels, panelIdentity).map(
      ({ name, consensus, voters, screen, usedFor }) => ({
        name,
        consensus,
        voters: voters.map(voterOf),
        screen: screen && voterOf(screen),
        usedFor,
      }),
    ),
    usage: readSpend(store).map(({ unpriced, usd, ...spend }) => ({ ...spend, usd: unpriced > 0 ? null : usd })),
  };
}
