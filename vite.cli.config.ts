import { defineConfig, type Plugin, transformWithOxc } from "vite";

/**
 * Node 20 gives each object that starts with a spread a hidden class of its own. The parser's state is such an
 * object, so from about the tenth text on it parses at a quarter of its speed. ES2017 has no spread of objects.
 */
const parserWithoutSpread: Plugin = {
  name: "parser-without-spread",
  transform: {
    filter: { id: /node_modules\/js-yaml\// },
    handler: (code, id) => transformWithOxc(code, id, { target: "es2017" }),
  },
};

/** The command and the library are bundled with what they use, so that the installed package has no dependencies and starts fast. */
export default defineConfig({
  plugins: [parserWithoutSpread],
  publicDir: false,
  logLevel: "warn",
  ssr: { noExternal: true, resolve: { mainFields: ["module", "main"] } },
  build: {
    ssr: true,
    target: "node20",
    outDir: "dist/cli",
    license: { fileName: "licences.md" },
    rolldownOptions: {
      input: { drydock: "src/cli/main.ts", engine: "src/engine/library.ts" },
      output: { chunkFileNames: "[name]-[hash].js" },
    },
  },
});
