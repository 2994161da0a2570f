import { type Entry, textFile } from "../files/entry.ts";
import { childPath, joinPath, nameOf, parentOf } from "../files/path.ts";
import { type Plan, planBetween, refusal } from "../files/plan.ts";
import type { FileTree } from "../files/tree.ts";
import { error } from "../text/diagnostic.ts";
import type { Data } from "../yaml/data.ts";
import { PYYAML } from "../yaml/dialects/pyyaml.ts";
import { writeYaml } from "../yaml/write.ts";
import { editFile } from "./document.ts";
import {
  AGENT_FILE,
  CONFIG_FILE,
  isManifestKind,
  isPhase,
  type Kind,
  PIPELINES_FILE,
  REPOSITORY_FILE,
  YAML_SUFFIX,
} from "./kinds.ts";
import { readRecipe } from "./recipes/recipe.ts";

/** Texts by their paths. The path "" makes the thing itself a file. */
type Files = Readonly<Record<string, string>>;

const NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_.-]*$/u;

const yaml = (data: Data): string => writeYaml(data, PYYAML);

const ASSUMED = "# An outline. The parameters are assumed: check them against your version of Demiurge.\n";

function slotFiles(description: string, policy: string, folder = ""): Files {
  return {
    [childPath(folder, "slot.yaml")]: yaml({
      entrypoint: "module:process",
      description,
      failure_policy: policy,
      capabilities: [],
    }),
    [childPath(folder, "module.py")]: `${ASSUMED}def process(ctx):\n    """${description}"""\n`,
  };
}

function coreFiles(id: string): Files {
  return {
    [AGENT_FILE]: yaml({
      schema_version: 1n,
      agent: { id },
      runtime: { surface_root: "agent" },
      channels: {},
      slots: { soul: "agent/SOUL.md", tools: "agent/tools", skills: "agent/skills" },
      tools: { toolsets: [] },
    }),
    "agent/SOUL.md": "Say here who this agent is and how it should answer.\n",
    [PIPELINES_FILE]: yaml({
      schema_version: 1n,
      bootstrap: { serial: [] },
      input: { serial: ["base_input"], parallel: [] },
      output: { serial: ["base_output"], parallel: [] },
    }),
    ...slotFiles("Write the code here that hands the user's message to the model.", "hard", "agent/input/base_input"),
    ...slotFiles("Write the code here that sends the model's reply to the user.", "hard", "agent/output/base_output"),
  };
}

function componentFiles(kind: Kind, name: string): Files {
  const config = { [CONFIG_FILE]: "# Defaults. A recipe's config is merged onto them.\n" };
  if (isPhase(kind)) return { ...slotFiles(`Say what this ${kind} slot does.`, "soft"), ...config };
  switch (kind) {
    case "lib":
      return { "__init__.py": '"""Code that the slots and tools of this package share."""\n', ...config };
    case "tool":
      return {
        "tool.yaml": yaml({
          entrypoint: "module:execute",
          description: "Tell the model when to call this tool.",
          input_schema: { type: "object", properties: {} },
          risk: "medium",
          approval_policy: "prompt",
        }),
        "module.py": `${ASSUMED}def execute(ctx, args):\n    """Do the work of one call."""\n`,
        ...config,
      };
    case "skill":
      return {
        "SKILL.md": `---\n${yaml({ name, description: "Say when this skill applies." })}---\n\nList the steps to follow.\n`,
      };
    case "core":
      return coreFiles(name);
    case "mcp":
      return { "": yaml({ transport: "stdio", command: name, args: [], approval_policy: "prompt" }) };
    case "schedule":
      return { "": yaml({ schedule: "0 9 * * mon-fri", prompt: "Say what to do on each run." }) };
  }
}

function withFiles(tree: FileTree, path: string, files: Files): FileTree {
  return tree.withAll(
    Object.entries(files).map(([name, text]): [string, Entry] => [joinPath(path, name), textFile(text)]),
  );
}

/** Never overwrites anything, nor writes below a file or a link. `start` holds any other part of the plan. */
function create(tree: FileTree, name: string, path: string, files: Files, start = tree): Plan {
  if (!NAME.test(name)) return refusal(error("package.bad-name", "A name is made of letters, digits, _ . and -."));
  const plan = planBetween(tree, withFiles(start, path, files));
  const taken = tree.entry(path)
    ? path
    : plan.changes.find(({ before, after }) => before && after?.kind === "folder")?.path;
  if (taken === undefined) return plan;
  return refusal(error("package.exists", `${taken} already exists. Choose another name.`, { file: taken }));
}

export function planNewCore(tree: FileTree, agents: string, id: string): Plan {
  return create(tree, id, childPath(agents, id), coreFiles(id));
}

export function planNewRepository(tree: FileTree, folder: string, id = nameOf(folder)): Plan {
  const files = { "": yaml({ schema_version: 1n, id, name: id, summary: "" }) };
  return create(tree, id, childPath(folder, REPOSITORY_FILE), files);
}

export function planNewRecipe(tree: FileTree, repository: string, id: string): Plan {
  const recipe = { schema_version: 1n, id, name: id, summary: "", tags: [], options: [], components: [] };
  return create(tree, id, childPath(repository, `packages/${id}.yaml`), { "": yaml(recipe) });
}

/** Writes the source that a recipe or a pipeline names already. */
export function planNewSource(tree: FileTree, kind: Kind, path: string): Plan {
  const name = nameOf(path).replace(YAML_SUFFIX, "");
  return create(tree, name, path, componentFiles(kind, name));
}

/** Writes a component's source, and adds it to the recipe. */
export function planNewComponent(tree: FileTree, recipeFile: string, kind: Kind, name: string): Plan {
  const { recipe, diagnostics } = readRecipe(tree, recipeFile);
  if (!recipe) return refusal(...diagnostics);
  const [id, source] = [`${name}_${kind}`, isManifestKind(kind) ? `${name}.yaml` : name];
  if (recipe.components.some((component) => component.id === id))
    return refusal(error("package.duplicate-id", `The recipe already has a component "${id}". Choose another name.`));
  const value = {
    id,
    kind,
    source,
    target_core_id: kind === "core" ? name : undefined,
    pipeline: isPhase(kind) ? { group: "serial", append: true } : undefined,
  };
  const listed = editFile(tree, recipeFile, [{ op: "insert", path: ["components"], value }]);
  return create(tree, name, joinPath(parentOf(parentOf(recipeFile)), kind, source), componentFiles(kind, name), listed);
}

/** The tree with an empty core to try packages against, for when the user names none. It is never written. */
export function withScratchCore(tree: FileTree): { tree: FileTree; core: string } {
  const core = ".drydock-scratch/empty_core";
  return { tree: withFiles(tree, core, coreFiles(nameOf(core))), core };
}
