import { FileWarning } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Listing } from "../../worker/engine/queries/deploy.ts";
import { Input } from "../ui/Field.tsx";
import { Muted } from "../ui/Layout.tsx";
import { ShowMore } from "../ui/paging.tsx";
import { Badge, EmptyState } from "../ui/Status.tsx";
import css from "./deploy.module.css";

const PAGE = 200;

/** A filter and a "Show more" for a list that the worker sends only in part. */
export function useListing(label: string): { listing: Listing; filter: ReactNode; more: ReactNode } {
  const [listing, setListing] = useState<Listing>({ search: "", limit: PAGE });
  return {
    listing,
    filter: (
      <span className={css.filter}>
        <Input
          type="search"
          aria-label={label}
          placeholder="Filter"
          value={listing.search}
          onChange={({ target }) => setListing({ search: target.value, limit: PAGE })}
        />
      </span>
    ),
    more: <ShowMore onClick={() => setListing({ ...listing, limit: listing.limit + PAGE })} />,
  };
}

export function Rest({ of: { items, total } }: { of: { items: readonly unknown[]; total: number } }): ReactNode {
  return total > items.length && <Muted>And {(total - items.length).toLocaleString("en")} more.</Muted>;
}

export function Stale(): ReactNode {
  return <Badge tone="warning">Out of date: the text has errors</Badge>;
}

export function Unreadable({ actions }: { actions?: ReactNode }): ReactNode {
  return (
    <EmptyState icon={FileWarning} title="Nothing to show yet" actions={actions}>
      Mend the errors that Problems lists, and this view will follow.
    </EmptyState>
  );
}
