import type { Command } from "../commands/command.ts";
import { perform } from "../session/perform.ts";
import { openFile, showView } from "../state/screen.ts";
import { promptFor, refusalOf } from "../ui/prompt.tsx";
import { DOCUMENT_LOOKS } from "./FileIcon.tsx";

const DEPLOYMENT = "version: v1\nresources: {}\n";
const DEPLOYMENT_JSON = '{\n  "version": "v1",\n  "resources": {}\n}\n';

const SPEC = `version: 1
name: assistant
provider:
  name: openai
  model: gpt-5-mini
  api_key:
    env: OPENAI_API_KEY
`;

const RELEASE = `# The digests are examples: put in those of your own image and source.
agent_release {
  schema = "a3s.code.agent-release.v1"
  protocol = "a3s.code.agent.v1"

  artifact {
    digest = "sha256:${"a".repeat(64)}"
    media_type = "application/vnd.oci.image.manifest.v1+json"
  }

  entrypoint {
    command = "/app/agent"
    args = []
  }

  health {
    transport = "http"
    port = 8080
    readiness_path = "/ready"
    liveness_path = "/live"
    shutdown_grace_seconds = 30
  }

  storage {
    workspace = "ephemeral"
    cache = "none"
    persistent_data = "none"
  }

  capability "runtime.service" {
    level = 1
  }

  provenance "source" {
    uri = "https://example.com/agent"
    digest = "sha256:${"b".repeat(64)}"
  }
}
`;

interface NewDocument {
  readonly type: keyof typeof DOCUMENT_LOOKS;
  readonly initial: string;
  readonly view: string;
  /** The first text, by the ending of the file's name. */
  readonly texts: Readonly<Record<string, string>>;
}

/** Asks for a path, and opens a first text there with its view. */
function commandFor({ type, initial, view, texts }: NewDocument): Command {
  const { icon, noun } = DOCUMENT_LOOKS[type];
  const title = `New ${noun.toLowerCase()}`;
  const onAnswer = async (path: string): Promise<string | undefined> => {
    const text = Object.entries(texts).find(([ending]) => path.toLowerCase().endsWith(ending))?.[1];
    if (text === undefined) return `End the name in ${Object.keys(texts).join(" or ")}.`;
    const refusal = refusalOf(await perform("createFile", { path, text }, { quiet: true }));
    if (refusal) return refusal;
    openFile(path);
    showView(view);
    return undefined;
  };
  return { title, icon, run: () => promptFor({ title, label: "Path", initial, confirm: "Create", onAnswer }) };
}

export const newDocumentCommands: readonly Command[] = [
  commandFor({
    type: "deployment",
    initial: "deploy.yaml",
    view: "graph",
    texts: { ".yaml": DEPLOYMENT, ".yml": DEPLOYMENT, ".json": DEPLOYMENT_JSON },
  }),
  commandFor({ type: "release", initial: ".a3s/asset.acl", view: "identity", texts: { ".acl": RELEASE } }),
  commandFor({ type: "spec", initial: "agent.yaml", view: "spec", texts: { ".yaml": SPEC, ".yml": SPEC } }),
];
