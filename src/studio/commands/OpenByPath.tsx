import { File } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ask, useEngine } from "../session/engine.ts";
import { revealRange } from "../state/cursor.ts";
import { baseName, foldersAbove } from "../state/screen.ts";
import PickerDialog from "../ui/PickerDialog.tsx";

export default function OpenByPath(): ReactNode {
  const [search, setSearch] = useState("");
  const found = useEngine("findPaths", { search }, { ignoresTyping: true });
  const openBest = async (): Promise<void> => {
    const [best] = (await ask("findPaths", { search })).paths;
    if (best !== undefined) revealRange(best, undefined);
  };
  const choices = (found?.paths ?? []).map((path) => ({
    id: path,
    label: baseName(path),
    detail: foldersAbove(path).at(-1),
    icon: File,
    choose: () => revealRange(path, undefined),
  }));
  return (
    <PickerDialog
      title="Open a file"
      placeholder="Type part of a path"
      choices={choices}
      onSearch={setSearch}
      onEarlyEnter={found?.search === search ? undefined : () => void openBest()}
    />
  );
}
