import { ChevronDown } from "lucide-react";
import { type DragEvent, type ReactNode, useState } from "react";
import type { Pipelines } from "../../engine/packages/cores/pipelines.ts";
import type { Group, Phase } from "../../engine/packages/kinds.ts";
import type { Placement } from "../../engine/packages/recipes/recipe.ts";
import { Menu, MenuItem } from "../ui/Menu.tsx";
import css from "./lanes.module.css";

export const LANES = new Map<Phase, readonly Group[]>([
  ["bootstrap", ["serial"]],
  ["input", ["serial", "parallel"]],
  ["output", ["serial", "parallel"]],
]);

type Move = (phase: Phase, slot: string, placement: Placement) => void;

interface LanesProps {
  /** Without it, the pipelines are drawn as they are. */
  readonly before?: Pipelines;
  readonly after: Pipelines;
  /** With it, the new slots can be moved. */
  readonly onMove?: Move;
}

export function Lanes({ before, after, onMove }: LanesProps): ReactNode {
  return (
    <div className={css.lanes} data-compared={before !== undefined}>
      {before && (
        <div className={css.heads}>
          <h3>Pipelines</h3>
          <span data-side="before">Before</span>
          <span>After</span>
        </div>
      )}
      {[...LANES].map(([phase, groups]) => (
        <div key={phase}>
          <b>{phase}</b>
          {before && <Lane phase={phase} groups={groups} side="before" shown={before} other={after} />}
          <Lane phase={phase} groups={groups} side={before && "after"} shown={after} other={before} onMove={onMove} />
        </div>
      ))}
    </div>
  );
}

interface LaneProps {
  readonly phase: Phase;
  readonly groups: readonly Group[];
  readonly side: "before" | "after" | undefined;
  readonly shown: Pipelines;
  readonly other: Pipelines | undefined;
  readonly onMove?: Move;
}

function Lane({ phase, groups, side, shown, other = shown, onMove }: LaneProps): ReactNode {
  const [drag, setDrag] = useState<{ slot: string; to?: Placement }>();
  /** Only a slot that was there before can be leant on. */
  const anchorsOf = (group: Group): string[] => other[phase][group];
  const placements = groups.flatMap((group): Placement[] => [
    ...anchorsOf(group).flatMap((anchor) => [
      { group, before: anchor },
      { group, after: anchor },
    ]),
    { group },
  ]);
  const dropsOn = (group: Group): object => ({
    onDragOver(event: DragEvent) {
      if (!drag) return;
      event.preventDefault();
      setDrag({ ...drag, to: placementUnder(event, group) });
    },
    onDragLeave: () => setDrag(drag && { slot: drag.slot }),
    onDrop(event: DragEvent) {
      if (!drag) return;
      event.preventDefault();
      onMove?.(phase, drag.slot, placementUnder(event, group));
      setDrag(undefined);
    },
  });
  return (
    <div className={css.lane} data-side={side}>
      {groups.map((group) => {
        const [anchors, to] = [new Set(anchorsOf(group)), drag?.to?.group === group ? drag.to : undefined];
        return (
          <div key={group} className={css.group} data-group={group} data-target={to && "true"} {...dropsOn(group)}>
            <small aria-hidden>{group}</small>
            <ol aria-label={[phase, group, side].join(" ").trim()}>
              {shown[phase][group].map((slot, index) => {
                const change = anchors.has(slot) ? undefined : side === "before" ? "removed" : "added";
                const movable = change && onMove;
                return (
                  <li
                    key={`${index} ${slot}`}
                    data-change={change}
                    data-anchor={change ? undefined : slot}
                    data-drop={to?.before === slot ? "before" : to?.after === slot ? "after" : undefined}
                    draggable={Boolean(movable)}
                    onDragStart={({ dataTransfer }) => {
                      if (!movable) return;
                      dataTransfer.setData("application/x-drydock-slot", slot);
                      setDrag({ slot });
                    }}
                    onDragEnd={() => setDrag(undefined)}
                  >
                    {change && <i role="img" aria-label={change} />}
                    <span title={slot}>{slot}</span>
                    {movable && (
                      <MoveMenu slot={slot} placements={placements} onChoose={(at) => movable(phase, slot, at)} />
                    )}
                  </li>
                );
              })}
            </ol>
          </div>
        );
      })}
    </div>
  );
}

/** Beside the slot under the pointer, on the nearer side; elsewhere, at the group's end. */
function placementUnder({ target, clientX }: DragEvent, group: Group): Placement {
  const slot = (target as Element).closest<HTMLElement>("[data-anchor]");
  if (!slot) return { group };
  const { left, width } = slot.getBoundingClientRect();
  return { group, [clientX < left + width / 2 ? "before" : "after"]: slot.dataset.anchor };
}

interface MoveMenuProps {
  readonly slot: string;
  readonly placements: readonly Placement[];
  readonly onChoose: (placement: Placement) => void;
}

function MoveMenu({ slot, placements, onChoose }: MoveMenuProps): ReactNode {
  const trigger = (
    <button type="button" aria-label={`Move ${slot}`} title="Drag the slot, or choose its place here">
      <ChevronDown />
    </button>
  );
  return (
    <Menu trigger={trigger}>
      {placements.map(({ group, before, after }, index) => (
        <MenuItem key={index} hint={(before ?? after) && group} onSelect={() => onChoose({ group, before, after })}>
          {before ? `Before ${before}` : after ? `After ${after}` : `At the end of ${group}`}
        </MenuItem>
      ))}
    </Menu>
  );
}
