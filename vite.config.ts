import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";

/** Monaco sets inline styles. Nothing needs eval or another origin. */
const CONTENT_SECURITY_POLICY = [
  "default-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** As a tag, the policy holds on any static host. The development server needs inline scripts, so it goes without. */
const contentSecurityPolicy: Plugin = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: () => [
    { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: CONTENT_SECURITY_POLICY } },
  ],
};

/** Every address is relative, so the site works offline under any path. The page registers the worker itself. */
const offline = VitePWA({
  injectRegister: false,
  manifest: {
    name: "Drydock",
    short_name: "Drydock",
    description: "Put an AI agent together before it ships.",
    theme_color: "#1f63d6",
    icons: [{ src: "icon.svg", sizes: "any", type: "image/svg+xml" }],
  },
  workbox: {
    globPatterns: ["**/*.{html,js,css,woff2,ttf}"],
    maximumFileSizeToCacheInBytes: 8 * 1024 * 1024,
    ignoreURLParametersMatching: [/./],
    navigateFallback: null,
    clientsClaim: true,
    inlineWorkboxRuntime: true,
  },
});

/** Each group also takes what its modules import, unless an earlier group has. All else is split as it is imported. */
const PAGE_CHUNKS = [
  { name: "start", tags: ["$initial" as const] },
  { name: "first-screen", test: "studio/render.tsx" },
];

/** Safari runs a worker's entry again if a chunk imports it, so what the late chunk needs is kept out of the entry. */
const WORKER_CHUNKS = [{ name: "engine", test: "worker/engine/host.ts" }];

export default defineConfig({
  base: "./",
  plugins: [react(), contentSecurityPolicy, offline],
  worker: { format: "es", rolldownOptions: { output: { charset: "ascii", codeSplitting: { groups: WORKER_CHUNKS } } } },
  build: {
    outDir: "dist/site",
    license: { fileName: "licences.md" },
    target: "es2023",
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 5000,
    reportCompressedSize: false,
    // One character outside ASCII makes a browser hold the whole script at two bytes a character.
    rolldownOptions: { output: { charset: "ascii", codeSplitting: { groups: PAGE_CHUNKS } } },
  },
});
