import { useQuery } from "@tanstack/react-query";
import { ChevronDown, FileArchive, FolderOpen, History, Link } from "lucide-react";
import { type ReactNode, useRef } from "react";
import type { PackedTree } from "../../worker/storage/api.ts";
import { useSession } from "../session/session.ts";
import { storageWorker } from "../session/workers.ts";
import { Button } from "../ui/Button.tsx";
import { Menu, MenuItem, MenuSeparator } from "../ui/Menu.tsx";
import { notify } from "../ui/notices.ts";
import { promptFor } from "../ui/prompt.tsx";
import { shortTime } from "../ui/time.ts";
import { compareWith } from "./baseline.ts";

const MAX_OFFERED = 12;

function report(refusal: string | undefined): void {
  if (refusal !== undefined) notify(refusal, { tone: "error" });
}

async function compareWithStored(name: string, stored: Promise<PackedTree | undefined>): Promise<void> {
  const files = await stored;
  report(files ? await compareWith(name, { files }) : `${name} cannot be read.`);
}

function askForLink(): void {
  promptFor({
    title: "Compare with a link",
    label: "Link",
    hint: "A share link. It is read here, and not visited.",
    confirm: "Compare",
    onAnswer: (link) => compareWith("a link", { link }),
  });
}

export function BaselineMenu({ name }: { name?: string }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const compareWithZip = async (file: File | undefined): Promise<void> => {
    if (file) report(await compareWith(file.name, { zip: new Uint8Array(await file.arrayBuffer()) }));
    if (input.current) input.current.value = "";
  };
  return (
    <>
      <Menu
        trigger={
          <Button look={name ? "plain" : "primary"}>
            Compare with{name ? ` ${name}` : ""} <ChevronDown />
          </Button>
        }
      >
        <StoredVersions />
        <MenuItem icon={Link} onSelect={askForLink}>
          A link…
        </MenuItem>
        <MenuItem icon={FileArchive} onSelect={() => input.current?.click()}>
          A zip…
        </MenuItem>
      </Menu>
      <input
        ref={input}
        type="file"
        accept=".zip"
        aria-label="Zip to compare with"
        hidden
        onChange={({ target }) => void compareWithZip(target.files?.[0])}
      />
    </>
  );
}

/** Mounted each time that the menu opens, and so always current. */
function StoredVersions(): ReactNode {
  const current = useSession(({ workspace }) => ("id" in workspace ? workspace.id : undefined));
  const { remote } = storageWorker;
  const { data: [checkpoints, workspaces] = [[], []] } = useQuery({
    queryKey: ["stored versions"],
    queryFn: () => Promise.all([remote.checkpoints(), remote.list()]),
  });
  const others = workspaces.filter(({ id }) => id !== current).slice(0, MAX_OFFERED);
  return (
    <>
      {checkpoints.slice(0, MAX_OFFERED).map(({ id, label, madeAt }) => (
        <MenuItem
          key={id}
          icon={History}
          hint={shortTime(madeAt)}
          onSelect={() => void compareWithStored(label, remote.checkpointFiles(id))}
        >
          {label}
        </MenuItem>
      ))}
      {checkpoints.length > 0 && <MenuSeparator />}
      {others.map(({ id, name }) => (
        <MenuItem
          key={id}
          icon={FolderOpen}
          hint="workspace"
          onSelect={() => void compareWithStored(name, remote.snapshot(id))}
        >
          {name}
        </MenuItem>
      ))}
      {others.length > 0 && <MenuSeparator />}
    </>
  );
}
