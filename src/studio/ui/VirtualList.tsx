import { type ComponentProps, type ReactNode, useState } from "react";
import { afterFirstScreen } from "../session/screen-filled.ts";
import { lazy } from "./lazy.tsx";
import css from "./content.module.css";

/** Enough for the tallest screen. */
const FIRST_ROWS = 80;

interface Measures {
  /** Each row's height in pixels; with `varies`, only a first guess. */
  readonly rowHeight: number;
  readonly varies?: boolean;
  /** A row to keep in sight. */
  readonly current?: number;
}

export interface RowsProps extends Measures {
  readonly scroller: HTMLElement | null;
  readonly count: number;
  readonly row: (index: number) => ReactNode;
}

interface VirtualListProps<Item> extends Measures, Omit<ComponentProps<"div">, "children"> {
  readonly items: readonly Item[];
  readonly children: (item: Item, index: number) => ReactNode;
}

const Rows = lazy<RowsProps>(() => afterFirstScreen(() => import("./VirtualRows.tsx")), FirstRows);

/** A scrolling list that renders only the rows in sight. */
export function VirtualList<Item>({
  items,
  rowHeight,
  varies,
  current,
  children,
  ...props
}: VirtualListProps<Item>): ReactNode {
  const [scroller, setScroller] = useState<HTMLElement | null>(null);
  const row = (index: number): ReactNode => children(items[index]!, index);
  return (
    <div ref={setScroller} className={css.virtual} {...props}>
      <Rows {...{ scroller, count: items.length, rowHeight, varies, current, row }} />
    </div>
  );
}

/** The top of the list, which the first screen shows without waiting for the code that scrolls. */
function FirstRows({ count, rowHeight, varies, row }: RowsProps): ReactNode {
  return Array.from({ length: Math.min(count, FIRST_ROWS) }, (_, index) => (
    <div key={index} role="presentation" style={{ height: varies ? undefined : rowHeight }}>
      {row(index)}
    </div>
  ));
}
