import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { useEngine } from "../session/engine.ts";
import { baseName, useScreen } from "../state/screen.ts";
import { Muted, Page, Table } from "../ui/Layout.tsx";
import { usePaged } from "../ui/paging.tsx";
import { counted, EmptyState } from "../ui/Status.tsx";
import type { ViewProps } from "../views/view.ts";
import { PlaceLink } from "./Faults.tsx";
import css from "./packages.module.css";

const MAX_SIDES = 30;

const REASONS = {
  target: "Different files for one target.",
  config: "The same files with other settings. Equal answers may let them share.",
  id: "One id in two places.",
};

export default function RivalriesView({ subject }: ViewProps): ReactNode {
  const core = useScreen((screen) => screen.core);
  const rivalries = useEngine("packageRivalries", { repository: subject.document!.path, core });
  const { shown, more } = usePaged(rivalries);
  if (rivalries?.length === 0) {
    return (
      <EmptyState icon={CircleCheck} title="No conflicts">
        No two packages of this repository claim the same target.
      </EmptyState>
    );
  }
  return (
    rivalries && (
      <Page>
        <div className={css.preview}>
          <Table label="Packages that cannot be installed together" columns={["Target", "Competing packages"]}>
            {shown.map(({ target, over, sides }, row) => (
              <tr key={row}>
                <td>
                  <code>{target}</code>
                  <p>
                    <Muted>{REASONS[over]}</Muted>
                  </p>
                </td>
                <td>
                  {sides.slice(0, MAX_SIDES).map((side, line) => (
                    <p key={line}>
                      {side.slice(0, MAX_SIDES).map(({ ref, when, at }, index) => (
                        <span key={index}>
                          {index > 0 && ", "}
                          <PlaceLink at={at}>{baseName(ref)}</PlaceLink>
                          {when && <Muted> when {when}</Muted>}
                        </span>
                      ))}
                      {side.length > MAX_SIDES && <Muted> and {side.length - MAX_SIDES} more</Muted>}
                    </p>
                  ))}
                  {sides.length > MAX_SIDES && <Muted>And {counted(sides.length - MAX_SIDES, "more line")}.</Muted>}
                </td>
              </tr>
            ))}
          </Table>
          {more}
        </div>
      </Page>
    )
  );
}
