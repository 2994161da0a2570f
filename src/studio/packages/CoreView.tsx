import { PackageOpen, RefreshCw, SlidersHorizontal, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import type { InstalledEntry } from "../../worker/engine/queries/packages.ts";
import { useEngine } from "../session/engine.ts";
import { useWritable } from "../session/session.ts";
import { openFile, showView, useScreen } from "../state/screen.ts";
import { Button } from "../ui/Button.tsx";
import { Muted, Page, Row, Section, Spacer } from "../ui/Layout.tsx";
import { Badge, EmptyState } from "../ui/Status.tsx";
import type { ViewProps } from "../views/view.ts";
import { previewChange } from "./actions.tsx";
import { clearAnswers } from "./answers.ts";
import { Faults, PlaceLink } from "./Faults.tsx";
import { Lanes } from "./Lanes.tsx";
import css from "./packages.module.css";

export default function CoreView({ subject }: ViewProps): ReactNode {
  const core = subject.document!.path;
  const status = useEngine("corePackages", { core });
  if (!status) return null;
  const { packages, pipelines, diagnostics } = status;
  const browse = (
    <Button onClick={() => useScreen.setState({ sidebar: "packages", phonePane: "files", core })}>
      Browse packages
    </Button>
  );
  return (
    <Page>
      <Section title="Pipelines">
        <Lanes after={pipelines} />
      </Section>
      <Section title="Packages">
        <Faults diagnostics={diagnostics} />
        {packages.length + diagnostics.length === 0 && (
          <EmptyState icon={PackageOpen} title="Nothing is installed" actions={browse}>
            Open a recipe to see what it would add to this core.
          </EmptyState>
        )}
        {packages.map((installed, index) => (
          <Installed key={index} core={core} installed={installed} />
        ))}
      </Section>
    </Page>
  );
}

function Installed({ core, installed }: { core: string; installed: InstalledEntry }): ReactNode {
  const { ref, file, drifted, source, components } = installed;
  const writable = useWritable();
  const reconfigure = (recipe: string): void => {
    // The form then starts from the answers that the core recorded.
    clearAnswers(recipe);
    useScreen.setState({ core });
    showView("package-changes");
    openFile(recipe);
  };
  const act = (action: "update" | "uninstall") => (): void => previewChange({ action, core, installed });
  return (
    <div className={css.card} role="group" aria-label={ref}>
      <Row>
        <b>{ref}</b>
        <Badge tone={drifted ? "warning" : "success"}>{drifted ? "Drifted" : "As installed"}</Badge>
        {source === "changed" && <Badge tone="info">Source changed</Badge>}
        {source === "missing" && <Badge>Source not here</Badge>}
      </Row>
      <ul>
        {components.map(({ kind, target, at, drifted: hasDrifted, differences }, index) => (
          <li key={index}>
            <Muted>{kind}</Muted>
            <div>
              <PlaceLink at={at}>{target}</PlaceLink> {hasDrifted && <Badge tone="warning">drifted</Badge>}
              {hasDrifted && !differences && <Muted> Add its repository to see which files differ.</Muted>}
              {(hasDrifted ? differences : undefined)?.map(({ path, change }) => (
                <p key={path}>
                  <Muted>{change} </Muted>
                  {change === "removed" ? path : <PlaceLink at={{ file: path }}>{path}</PlaceLink>}
                </p>
              ))}
            </div>
          </li>
        ))}
      </ul>
      <Row>
        {source === "changed" && (
          <Button icon={RefreshCw} disabled={!writable} onClick={act("update")}>
            Update
          </Button>
        )}
        {file !== undefined && (
          <Button icon={SlidersHorizontal} onClick={() => reconfigure(file)}>
            Reconfigure
          </Button>
        )}
        <Spacer />
        <Button icon={Trash2} look="danger" disabled={!writable} onClick={act("uninstall")}>
          Uninstall
        </Button>
      </Row>
    </div>
  );
}
