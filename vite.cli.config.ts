import { defineConfig } from "vite";

/** The command is bundled with its libraries, so that the installed package has no dependencies and starts fast. */
export default defineConfig({
  publicDir: false,
  logLevel: "warn",
  ssr: { noExternal: true, resolve: { mainFields: ["module", "main"] } },
  build: {
    ssr: true,
    target: "node20",
    outDir: "dist/cli",
    rolldownOptions: {
      input: { drydock: "src/cli/main.ts" },
      output: { chunkFileNames: "[name]-[hash].js" },
    },
  },
});
