import { type Diagnostic, error } from "../text/diagnostic.ts";
import type { Span } from "../text/span.ts";
import { contentSpan, nodeAt } from "../yaml/node.ts";
import type { Capability } from "./catalog.ts";
import type { ParsedSpec } from "./parse.ts";
import { MAX_CAPABILITIES } from "./schema.ts";

const MAX_REFERENCES = 64;

/** The application's catalog. What it returns may hold more, such as the implementation. */
export type CapabilityResolver<Found extends Capability = Capability> = (id: string) => Found | undefined;

export interface Reached<Found extends Capability = Capability> {
  readonly id: string;
  /** With the spec's overrides. Absent if the catalog lacks it. */
  readonly found: Found | undefined;
  /** Absent if the spec lists it. */
  readonly neededBy?: string;
  /** The id of the spec's entry that leads here. */
  readonly origin: Span;
}

export interface CapabilityFault {
  readonly id: string;
  /** If the fault lies in one of its references. */
  readonly reference?: { readonly list: "dependencies" | "conflicts"; readonly to: string };
  readonly diagnostic: Diagnostic;
}

export interface Composition<Found extends Capability = Capability> {
  /** The spec's entries, then their dependencies, breadth first. */
  readonly reached: ReadonlyMap<string, Reached<Found>>;
  readonly activeAtStart: ReadonlySet<string>;
  readonly faults: readonly CapabilityFault[];
}

export function composeCapabilities<Found extends Capability>(
  parsed: ParsedSpec,
  resolver: CapabilityResolver<Found>,
): Composition<Found> {
  const reached = reach(parsed, resolver);
  // A set's iterator also visits what is added on the way.
  const activeAtStart = new Set([...reached.keys()].filter((id) => reached.get(id)!.found?.loading === "eager"));
  for (const id of activeAtStart)
    for (const next of reached.get(id)!.found?.dependencies ?? []) activeAtStart.add(next);

  const entries = [...reached.values()];
  const surplus = entries[MAX_CAPABILITIES];
  const misfits = surplus
    ? [misfit(surplus, `brings the total, with dependencies, above ${MAX_CAPABILITIES}`)]
    : [...entries.flatMap((entry) => [...referenceFaults(entry, reached, activeAtStart)]), ...cycles(reached)];
  return { reached, activeAtStart, faults: [...entries.filter(({ found }) => !found).map(unknown), ...misfits] };
}

function reach<Found extends Capability>(
  { spec, root }: ParsedSpec,
  resolver: CapabilityResolver<Found>,
): Map<string, Reached<Found>> {
  const reached = new Map<string, Reached<Found>>();
  for (const [index, { id, loading, unload_policy }] of spec.capabilities.entries()) {
    const own = resolver(id);
    const found = own && { ...own, loading: loading ?? own.loading, unload_policy: unload_policy ?? own.unload_policy };
    reached.set(id, { id, found, origin: contentSpan(nodeAt(root, ["capabilities", index, "id"])!) });
  }
  for (const { id: neededBy, found, origin } of reached.values()) {
    for (const id of found?.dependencies ?? []) {
      if (!reached.has(id)) reached.set(id, { id, found: resolver(id), neededBy, origin });
    }
  }
  return reached;
}

function* referenceFaults(
  entry: Reached,
  reached: Composition["reached"],
  active: ReadonlySet<string>,
): Generator<CapabilityFault> {
  for (const list of ["dependencies", "conflicts"] as const) {
    const ids = entry.found?.[list] ?? [];
    if (ids.length > MAX_REFERENCES) {
      yield misfit(entry, `has more than ${MAX_REFERENCES} ${list}`);
      continue;
    }
    for (const [index, to] of ids.entries()) {
      const fault = (what: string): CapabilityFault => misfit(entry, what, { list, to });
      if (ids.indexOf(to) < index) yield fault(`has "${to}" twice in its ${list}. Remove one`);
      else if (list === "dependencies") continue;
      else if (to === entry.id) yield fault("conflicts with itself");
      else if (!reached.has(to))
        yield fault(
          `names a conflict with "${to}", which this spec does not use. List it on_demand, or drop the conflict`,
        );
      else if (active.has(entry.id) && active.has(to))
        yield fault(`conflicts with "${to}", and both are active at the start. Load one on_demand`);
    }
  }
}

/** Recursion is safe here: there are at most 256 entries. */
function cycles(reached: Composition["reached"]): CapabilityFault[] {
  const faults: CapabilityFault[] = [];
  const done = new Set<string>();
  const visit = (entry: Reached, above: readonly string[]): void => {
    if (done.has(entry.id)) return;
    const trail = [...above, entry.id];
    for (const to of new Set(entry.found?.dependencies)) {
      const start = trail.indexOf(to);
      if (start < 0) visit(reached.get(to)!, trail);
      else {
        const cycle = [entry.id, ...trail.slice(start)].join(" → ");
        faults.push(misfit(entry, `depends on itself: ${cycle}`, { list: "dependencies", to }));
      }
    }
    done.add(entry.id);
  };
  for (const entry of reached.values()) visit(entry, []);
  return faults;
}

function unknown({ id, neededBy, origin }: Reached): CapabilityFault {
  const subject = neededBy === undefined ? `"${id}"` : `"${id}", which "${neededBy}" depends on,`;
  const message = `The capability ${subject} is not in the catalog. Add it to drydock.yaml, or pass --capability.`;
  return { id, diagnostic: error("UnknownCapability", message, origin) };
}

function misfit({ id, origin }: Reached, what: string, reference?: CapabilityFault["reference"]): CapabilityFault {
  return {
    id,
    reference,
    diagnostic: error("InvalidCapabilityComposition", `The capability "${id}" ${what}.`, origin),
  };
}
