import type { ReactNode } from "react";
import type { Drawing } from "../../engine/graph/drawing.ts";
import { Input } from "../ui/Field.tsx";
import type { GraphState } from "./graph-state.ts";
import css from "./graph.module.css";

export function GraphSearch({
  state,
  matches,
  onChoose,
}: {
  state: GraphState;
  matches: Drawing["matches"];
  onChoose: (id: string) => void;
}): ReactNode {
  const search = state.request.search ?? "";
  const choose = (id: string): void => {
    state.change({ search: "", focus: id });
    onChoose(id);
  };
  return (
    <form
      className={css.search}
      onSubmit={(event) => {
        event.preventDefault();
        if (matches[0]) choose(matches[0].id);
      }}
    >
      <Input
        type="search"
        aria-label="Search the graph"
        placeholder="Search"
        value={search}
        onChange={({ target }) => state.change({ search: target.value })}
      />
      {search.trim() !== "" && (
        // Safari gives a pressed button no focus, so the list would close before the click.
        <ul aria-label="Matches" onMouseDown={(event) => event.preventDefault()}>
          {matches.map(({ id, label, detail }) => (
            <li key={id}>
              <button type="button" onClick={() => choose(id)}>
                {label} <small>{detail}</small>
              </button>
            </li>
          ))}
          {matches.length === 0 && (
            <li>
              <small>Nothing matches.</small>
            </li>
          )}
        </ul>
      )}
    </form>
  );
}
