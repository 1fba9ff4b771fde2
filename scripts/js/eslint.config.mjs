// Run from the repository's root, which the patterns start from.
import js from "@eslint/js";

// These are older than the check. A new file is never added here.
const UNCHECKED = [
  "pytest_cdp/dom/in_page.js",
  "pytest_cdp/dom/scripts/{activity,aim,banner,choosing,editing,elements,find,guard}.js",
  "pytest_cdp/dom/scripts/{obstacles,part,rest,roles,scroll,state,storage}.js",
  "pytest_cdp/templates/site/report.js",
];

// tsc has to read the older files for what they define, so it checks only those that ask for it.
const typeChecked = {
  create: (context) => ({
    Program(node) {
      if (context.sourceCode.lines[0] !== "// @ts-check") {
        context.report({ node, message: "Start the file with // @ts-check" });
      }
    },
  }),
};

export default [
  { ignores: UNCHECKED },
  js.configs.recommended,
  {
    languageOptions: { sourceType: "script" },
    plugins: { ours: { rules: { "type-checked": typeChecked } } },
    rules: {
      "ours/type-checked": "error",
      // The files share one scope. tsc knows that, and finds the names that are undefined.
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
