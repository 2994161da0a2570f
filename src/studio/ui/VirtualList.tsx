import { useVirtualizer } from "@tanstack/react-virtual";
import { type ComponentProps, type ReactNode, useEffect, useRef } from "react";
import css from "./content.module.css";

interface VirtualListProps<Item> extends Omit<ComponentProps<"div">, "children"> {
  readonly items: readonly Item[];
  /** Each row's height in pixels; with `varies`, only a first guess. */
  readonly rowHeight: number;
  readonly varies?: boolean;
  /** A row to keep in sight. */
  readonly current?: number;
  readonly children: (item: Item, index: number) => ReactNode;
}

/** A scrolling list that renders only the rows in sight. */
export function VirtualList<Item>({
  items,
  rowHeight,
  varies,
  current = -1,
  children,
  ...props
}: VirtualListProps<Item>): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- the React Compiler, which this would trouble, is not used
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 12,
  });
  useEffect(() => {
    if (current >= 0) virtualizer.scrollToIndex(current);
  }, [virtualizer, current]);
  return (
    <div ref={scroller} className={css.virtual} {...props}>
      <div role="presentation" style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => (
          <div
            key={index}
            role="presentation"
            data-index={index}
            ref={varies ? virtualizer.measureElement : undefined}
            style={{ top: start, height: varies ? undefined : rowHeight }}
          >
            {children(items[index]!, index)}
          </div>
        ))}
      </div>
    </div>
  );
}
