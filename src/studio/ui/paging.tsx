import { type ReactNode, useState } from "react";
import { Button } from "./Button.tsx";

const PAGE = 50;

export function ShowMore({ onClick }: { onClick: () => void }): ReactNode {
  return (
    <div>
      <Button look="quiet" onClick={onClick}>
        Show more
      </Button>
    </div>
  );
}

/** For a long list that scrolls with the rest of its view, and so cannot be a `VirtualList`. */
export function usePaged<Item>(items: readonly Item[] | null | undefined): { shown: readonly Item[]; more: ReactNode } {
  const [limit, setLimit] = useState(PAGE);
  return {
    shown: items?.slice(0, limit) ?? [],
    more: items && items.length > limit && <ShowMore onClick={() => setLimit(limit + PAGE)} />,
  };
}
