import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useEffect } from "react";
import type { RowsProps } from "./VirtualList.tsx";
import css from "./content.module.css";

export default function VirtualRows({ scroller, count, rowHeight, varies, current = -1, row }: RowsProps): ReactNode {
  // oxlint-disable-next-line react/incompatible-library -- the React Compiler, which this would trouble, is not used
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => scroller,
    estimateSize: () => rowHeight,
    overscan: 12,
  });
  useEffect(() => {
    if (scroller && current >= 0) virtualizer.scrollToIndex(current);
  }, [virtualizer, scroller, current]);
  return (
    <div className={css.virtualRows} role="presentation" style={{ height: virtualizer.getTotalSize() }}>
      {virtualizer.getVirtualItems().map(({ index, start }) => (
        <div
          key={index}
          role="presentation"
          data-index={index}
          ref={varies ? virtualizer.measureElement : undefined}
          style={{ top: start, height: varies ? undefined : rowHeight }}
        >
          {row(index)}
        </div>
      ))}
    </div>
  );
}
