import { Network } from "lucide-react";
import type { ReactNode } from "react";
import type { LifecycleStep } from "../../engine/deploy/views/lifecycle.ts";
import { lookOf } from "../graph/looks.ts";
import { useEngine } from "../session/engine.ts";
import { showView } from "../state/screen.ts";
import { IconButton } from "../ui/Button.tsx";
import { Muted, Page, Section, Spacer, Toolbar } from "../ui/Layout.tsx";
import { Callout, counted } from "../ui/Status.tsx";
import { useLastGood } from "../views/last-good.ts";
import type { ViewProps } from "../views/view.ts";
import { useFocus } from "./focus.ts";
import { Stale, Unreadable, useListing } from "./listing.tsx";
import { deploymentOf, revealIn, StackSwitcher } from "./stack.tsx";
import css from "./deploy.module.css";

const PHASES: Record<LifecycleStep["phase"], { title: string; rule: string; none: string }> = {
  build: {
    title: "Build",
    rule: "Secret stores first. Then each resource once its deps are built, the smallest name first.",
    none: "There are no resources.",
  },
  wire: { title: "Wire", rule: "Once everything is built.", none: "No kind that Drydock knows here needs wiring." },
  bind: { title: "Bind agents", rule: "By name: the engine, then the hooks.", none: "There are no agents." },
  binder: {
    title: "Deployment binders",
    rule: "Each is handed the finished deployment.",
    none: "No resource asks for the finished deployment.",
  },
  close: { title: "Close", rule: "Resources in reverse, then the agents.", none: "There is nothing to close." },
};

export default function OrderView({ subject }: ViewProps): ReactNode {
  const deployment = deploymentOf(subject);
  const [{ id: selected }, setFocus] = useFocus(subject);
  const { listing, filter, more } = useListing("Filter the steps");
  const answer = useEngine("deploymentOrder", { layers: deployment.layers, selected, ...listing });
  const order = useLastGood(answer?.order);
  if (!order) return answer && <Unreadable />;

  const row = ({ node, label, detail, category, at, place }: LifecycleStep & { place: number }): ReactNode => {
    const { icon: Icon, colour } = lookOf(category);
    const select = (): void => {
      setFocus({ id: node });
      revealIn(deployment, at);
    };
    return (
      <li key={label} data-selected={node === selected}>
        <button type="button" aria-pressed={node === selected} onClick={select}>
          <small>{place}</small>
          <Icon color={colour} />
          <b>{label}</b>
          <Muted>{detail}</Muted>
        </button>
        <IconButton
          icon={Network}
          label={`Show ${label} in the graph`}
          onClick={() => {
            select();
            showView("graph");
          }}
        />
      </li>
    );
  };
  return (
    <>
      <Toolbar>
        <StackSwitcher subject={subject} />
        {!answer?.order && <Stale />}
        <Spacer />
        {filter}
      </Toolbar>
      <Page>
        {order.blocked > 0 && (
          <Callout tone="error">
            A cycle keeps {counted(order.blocked, "resource")} from being built. The graph draws it.
          </Callout>
        )}
        {order.phases.map(({ phase, steps, total }) => {
          const { title, rule, none } = PHASES[phase];
          return (
            <Section key={phase} title={title}>
              <Muted>{total > 0 ? rule : listing.search === "" ? none : "Nothing matches."}</Muted>
              {total > 0 && (
                <ol className={css.rows} aria-label={title}>
                  {steps.map(row)}
                </ol>
              )}
              {total > steps.length && more}
            </Section>
          );
        })}
      </Page>
    </>
  );
}
