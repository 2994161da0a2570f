/** monaco-yaml waits half a second after each edit, which would flatter Drydock. */
const withoutDebounce = {
  name: "without-debounce",
  transform(code, id) {
    if (!id.includes("monaco-marker-data-provider")) return undefined;
    if (!code.includes("}, 500);")) throw new Error("The debounce is no longer where it was.");
    return code.replace("}, 500);", "}, 0);");
  },
};

export default { base: "./", logLevel: "error", plugins: [withoutDebounce], worker: { format: "es" } };
