import { Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import type { Plan } from "../../engine/files/plan.ts";
import type { Manifest } from "../../engine/release/manifest.ts";
import type { Compatibility } from "../../engine/release/runtime.ts";
import type { YamlChange } from "../../engine/yaml/change.ts";
import { SchemaForm } from "../form/SchemaForm.tsx";
import { useEngine } from "../session/engine.ts";
import { perform } from "../session/perform.ts";
import { reveal } from "../state/cursor.ts";
import { Button, IconButton, LinkButton } from "../ui/Button.tsx";
import { Muted, Row, Section, Table } from "../ui/Layout.tsx";
import { Badge } from "../ui/Status.tsx";
import css from "./release.module.css";

interface RuntimeProps {
  readonly path: string;
  readonly manifest: Manifest;
  readonly compatibility: Compatibility | undefined;
  readonly stale: ReactNode;
}

export function RuntimeSection({ path, manifest, compatibility, stale }: RuntimeProps): ReactNode {
  const profile = useEngine("runtimeProfile", { path });
  if (!profile) return null;
  const { file, form, readable } = profile;
  const edit = (changes: readonly YamlChange[]): Promise<Plan> =>
    perform("editDocument", { path: file, dialect: "core", changes, create: true });
  const asRequired = {
    protocol: manifest.fields.protocol.value,
    capabilities: new Map(manifest.capability.map(({ label, fields }) => [label, fields.level.value])),
  };
  if (!form.at) {
    return (
      <Section title="Runtime">
        <Muted>
          Say what your runtime offers, to see whether it can run this release. The profile is kept in {file}.
        </Muted>
        <Row>
          <Button icon={Plus} onClick={() => void edit([{ op: "set", path: form.path, value: asRequired }])}>
            Add a runtime profile
          </Button>
        </Row>
      </Section>
    );
  }
  const remove = (): void => void edit([{ op: "remove", path: form.path }]);
  return (
    <Section
      title="Runtime"
      actions={stale || <IconButton icon={Trash2} label="Remove the runtime profile" onClick={remove} />}
    >
      {compatibility && <CompatibilityTable {...compatibility} />}
      <Muted>
        What the runtime offers, from <LinkButton onClick={() => void reveal(form.at)}>{file}</LinkButton>
        {!readable && ", which has errors"}:
      </Muted>
      <SchemaForm form={form} disabled={!readable} onChange={edit} />
    </Section>
  );
}

function CompatibilityTable({ protocol, capabilities }: Compatibility): ReactNode {
  return (
    <div className={css.wrapping}>
      <Table label="Compatibility" columns={["Requirement", "Needed", "Offered", "Result"]}>
        {[{ ...protocol, name: "protocol" }, ...capabilities].map(({ name, required, offered, met, at }) => (
          <tr key={at.start}>
            <td>
              <LinkButton onClick={() => void reveal(at)}>{name}</LinkButton>
            </td>
            <td>{required}</td>
            <td>{offered ?? <Muted>none</Muted>}</td>
            <td>
              <Badge tone={met ? "success" : "error"}>{met ? "met" : "unmet"}</Badge>
            </td>
          </tr>
        ))}
      </Table>
    </div>
  );
}
