import type { ReactNode } from "react";
import type { ChangedFiles } from "../../exchange/changed-files.ts";
import { Boundary } from "../ui/Boundary.tsx";
import { lazy } from "../ui/lazy.tsx";
import { VirtualList } from "../ui/VirtualList.tsx";
import css from "./changed-files.module.css";

const DiffEditor = lazy(() => import("./DiffEditor.tsx"));

const ROW_HEIGHT = 24;
const MARKS = { added: "+", removed: "−", changed: "~" };

interface ChangedFilesProps {
  readonly changes: ChangedFiles;
  readonly onShow: (path: string) => void;
  /** A folder that most of the paths are in, and that need not be repeated. */
  readonly within?: string;
}

/** A list of changed files with one file's diff: beside it where there is room, and otherwise below. */
export function ChangedFilesView({ changes: { files, shown }, onShow, within }: ChangedFilesProps): ReactNode {
  return (
    <div className={css.frame}>
      <div className={css.changes}>
        <div className={css.list} style={{ "--rows": files.length } as object}>
          <VirtualList items={files} rowHeight={ROW_HEIGHT} role="group" aria-label="Changed files">
            {({ path, change }) => (
              <button
                type="button"
                className={css.file}
                title={`${path}, ${change}`}
                aria-pressed={path === shown?.path}
                onClick={() => onShow(path)}
              >
                <b data-change={change} role="img" aria-label={change}>
                  {MARKS[change]}
                </b>
                <span>
                  <bdi>{within && path.startsWith(`${within}/`) ? path.slice(within.length + 1) : path}</bdi>
                </span>
              </button>
            )}
          </VirtualList>
        </div>
        <Boundary>{shown && <DiffEditor {...shown} />}</Boundary>
      </div>
    </div>
  );
}
