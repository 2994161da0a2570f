// Resolved from this folder's own node_modules, which the normal install leaves out.
export { Graph, layout } from "@dagrejs/dagre";
export { default as JSZip } from "jszip";
export { TextDocument } from "vscode-languageserver-textdocument";
export { parseDocument } from "yaml";
export { getLanguageService } from "yaml-language-server";
