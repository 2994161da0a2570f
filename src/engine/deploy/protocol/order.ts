import TinyQueue from "tinyqueue";
import { type Diagnostic, error } from "../../text/diagnostic.ts";
import { byCodePoint } from "../../text/order.ts";
import { type Component, SECRET_STORE } from "../document/document.ts";

export interface BuildOrder {
  /** Every resource that can be ordered, stores first. */
  readonly order: readonly Component[];
  /** Those on a cycle, or that need one that is. */
  readonly blocked: readonly Component[];
  /** Each largest set of resources that all need each other. */
  readonly cycles: readonly (readonly Component[])[];
}

interface Vertex {
  readonly name: string;
  /** Absent for an external. */
  readonly resource: Component | undefined;
  readonly dependents: Vertex[];
  waitingFor: number;
}

/** Always takes the smallest ready name. A dep on nothing known adds no edge. */
export function orderResources(resources: ReadonlyMap<string, Component>, externals: Iterable<string>): BuildOrder {
  const vertices = new Map<string, Vertex>();
  for (const name of externals) vertices.set(name, { name, resource: undefined, dependents: [], waitingFor: 0 });
  for (const resource of resources.values()) {
    vertices.set(resource.name, { name: resource.name, resource, dependents: [], waitingFor: 0 });
  }
  const ready = new TinyQueue<Vertex>([], (a, b) => byCodePoint(a.name, b.name));
  for (const vertex of vertices.values()) {
    for (const { target } of vertex.resource?.deps ?? []) {
      if (target !== undefined && vertices.get(target)?.dependents.push(vertex)) vertex.waitingFor++;
    }
    if (vertex.waitingFor === 0) ready.push(vertex);
  }

  const order: Component[] = [];
  for (let next = ready.pop(); next; next = ready.pop()) {
    if (next.resource) order.push(next.resource);
    for (const dependent of next.dependents) if (--dependent.waitingFor === 0) ready.push(dependent);
  }
  const blocked = order.length === resources.size ? [] : [...vertices.values()].filter((each) => each.waitingFor > 0);
  return {
    order: storesFirst(order),
    blocked: blocked.map((each) => each.resource!),
    cycles: cyclesAmong(blocked, vertices),
  };
}

export function storesFirst(resources: readonly Component[]): Component[] {
  return resources.filter(isStore).concat(resources.filter((resource) => !isStore(resource)));
}

export function isStore({ slot, kind }: Component): boolean {
  return slot === "resource" && kind === SECRET_STORE;
}

/** Kosaraju's strongly connected components, without recursion, since a cycle may be thousands long. */
function cyclesAmong(blocked: readonly Vertex[], vertices: ReadonlyMap<string, Vertex>): Component[][] {
  const unplaced = new Set<Vertex>();
  const finished: Vertex[] = [];
  for (const start of blocked) {
    if (unplaced.has(start)) continue;
    unplaced.add(start);
    const path = [{ vertex: start, next: 0 }];
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const dependent = top.vertex.dependents[top.next++];
      if (!dependent) finished.push(path.pop()!.vertex);
      else if (!unplaced.has(dependent)) {
        unplaced.add(dependent);
        path.push({ vertex: dependent, next: 0 });
      }
    }
  }

  const takeFrom = (start: Vertex, among: Set<Vertex>): Vertex[] => {
    const taken = among.delete(start) ? [start] : [];
    for (const { resource } of taken) {
      for (const { target } of resource!.deps) {
        const needed = target === undefined ? undefined : vertices.get(target);
        if (needed && among.delete(needed)) taken.push(needed);
      }
    }
    return taken;
  };
  const cycleOf = new Map<Vertex, Set<Vertex>>();
  for (const start of finished.reverse()) {
    const members = new Set(takeFrom(start, unplaced));
    if (members.size > 1 || start.dependents.includes(start))
      for (const member of members) cycleOf.set(member, members);
  }
  // Each is told from the member that is written first, whatever else is blocked.
  return blocked.flatMap((start) => {
    const members = cycleOf.get(start);
    return members?.has(start) ? [takeFrom(start, members).map(({ resource }) => resource!)] : [];
  });
}

export function cycleFault(members: readonly Component[]): Diagnostic {
  const names = new Set<string | undefined>(members.map(({ name }) => name));
  const within = members.flatMap(({ deps }) => deps.filter(({ target }) => names.has(target)));
  // A dep that another layer added is the likelier culprit.
  const blamed =
    within.find((dep, index) => dep.targetAt.file !== (members[index] ?? members[0]!).at.file) ?? within[0]!;
  const quoted = members.map(({ name }) => `"${name}"`);
  const spelt =
    within.length === members.length ? [...quoted, quoted[0]].join(" → ") : `${quoted.join(", ")} need each other`;
  return error("deploy.cycle", `Dependency cycle: ${spelt}. Remove one of these deps.`, blamed.targetAt);
}
