// Bundles pages/ into dist/: all pages, or those that are named after one of the `dependencies`.
const { readdirSync } = require("node:fs");
const { parse } = require("node:path");
const { dependencies } = require("./package.json");

const wanted = (file) => process.argv[2] === "all" || parse(file).name in dependencies;

require("esbuild").buildSync({
  entryPoints: readdirSync("pages").filter(wanted).map((file) => `pages/${file}`),
  outdir: "dist",
  bundle: true,
  minify: true,
  jsx: "automatic",
  define: { global: "window" },
  logLevel: "error",
});
