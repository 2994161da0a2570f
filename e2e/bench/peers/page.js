// The peer: Monaco with monaco-yaml. The benchmark sets `self.peerInput` before it loads.
import * as monaco from "monaco-editor";
import EditorWorker from "monaco-editor/esm/vs/editor/editor.worker.js?worker";
import { configureMonacoYaml } from "monaco-yaml";
import YamlWorker from "monaco-yaml/yaml.worker.js?worker";

const { text, schema } = self.peerInput;
self.MonacoEnvironment = { getWorker: (_, label) => (label === "yaml" ? new YamlWorker() : new EditorWorker()) };
configureMonacoYaml(monaco, { schemas: [{ uri: "inmemory://deployment.json", fileMatch: ["*"], schema }] });
monaco.editor.create(document.getElementById("editor"), {
  model: monaco.editor.createModel(text, "yaml", monaco.Uri.parse("workspace:/deploy.yaml")),
  minimap: { enabled: false },
  wordBasedSuggestions: "off",
  quickSuggestions: { other: true, strings: true },
});
