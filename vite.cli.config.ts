import { defineConfig } from "vite";

/** The command and the library are bundled with what they use, so that the installed package has no dependencies and starts fast. */
export default defineConfig({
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
