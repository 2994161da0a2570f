import { Library, SearchX } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useEngine } from "../session/engine.ts";
import { useWritable } from "../session/session.ts";
import { openFile, useScreen } from "../state/screen.ts";
import { Button } from "../ui/Button.tsx";
import { Input, Select } from "../ui/Field.tsx";
import { Badge, counted, EmptyState } from "../ui/Status.tsx";
import { VirtualList } from "../ui/VirtualList.tsx";
import { createFrom } from "./actions.tsx";
import css from "./catalog.module.css";

const ROW_HEIGHT = 46;

/** The packages of one repository's folder, or of them all. */
export function Catalog({ repository }: { repository?: string }): ReactNode {
  const packages = useEngine("packageCatalog", { repository });
  const [search, setSearch] = useState("");
  const [chosenTag, setTag] = useState("");
  const open = useScreen((screen) => screen.open);
  const writable = useWritable();
  if (!packages) return null;
  if (packages.length === 0) {
    const create = (
      <Button disabled={!writable} onClick={() => createFrom("recipe", repository)}>
        New recipe
      </Button>
    );
    return (
      <EmptyState icon={Library} title="No packages yet" actions={create}>
        Import a Demiurge repository, or write a recipe of your own.
      </EmptyState>
    );
  }

  const allTags = [...new Set(packages.flatMap(({ tags }) => tags))].sort();
  const tag = allTags.includes(chosenTag) ? chosenTag : "";
  const words = search.toLowerCase().split(/\s+/);
  const found = packages.filter(({ ref, name, summary, tags }) => {
    const text = [ref, name, summary, ...tags].join(" ").toLowerCase();
    return (tag === "" || tags.includes(tag)) && words.every((word) => text.includes(word));
  });
  return (
    <div className={css.catalog}>
      <div className={css.filters}>
        <Input
          type="search"
          aria-label="Search packages"
          placeholder={`Search ${counted(packages.length, "package")}`}
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <Select aria-label="Tag" value={tag} onChange={({ target }) => setTag(target.value)}>
          <option value="">All tags</option>
          {allTags.map((each) => (
            <option key={each} value={each}>
              {each}
            </option>
          ))}
        </Select>
      </div>
      {found.length === 0 ? (
        <EmptyState icon={SearchX} title="No package matches">
          Try fewer words, or another tag.
        </EmptyState>
      ) : (
        <VirtualList items={found} rowHeight={ROW_HEIGHT} role="group" aria-label="Packages found">
          {({ ref, name, summary, tags, file, sound }) => (
            <button
              type="button"
              className={css.entry}
              title={`${ref}\n${summary}`}
              aria-current={file === open}
              onClick={() => openFile(file)}
            >
              <span>
                <b>{name}</b>
                {!sound && <Badge tone="error">broken</Badge>}
                <span className={css.tags}>
                  {tags.map((each, index) => (
                    <Badge key={index}>{each}</Badge>
                  ))}
                </span>
              </span>
              <small>{summary || ref}</small>
            </button>
          )}
        </VirtualList>
      )}
    </div>
  );
}
