import vue from "@vitejs/plugin-vue";
import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  plugins: [vue({ features: { optionsAPI: false } })],
  build: {
    outDir: "../static",
    emptyOutDir: false,
    license: { fileName: "bundle-licenses.txt" },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 2000,
    rolldownOptions: {
      input: { explorer: "src/explorer/main.js", editor: "src/editor/main.js" },
      // YASGUI carries a JSON parser for browsers without one; it never runs, and the pages forbid eval.
      checks: { eval: false },
      // No hashes: the templates name these files, and add a version themselves.
      output: {
        entryFileNames: "bundle-[name].js",
        chunkFileNames: "bundle-[name].js",
        assetFileNames: "bundle-[name][extname]",
      },
    },
  },
});
