import { load, put, show } from "../scene.js";

show({
  async editor() {
    await load("monaco-editor/min/vs/loader.js");
    window.require.config({ paths: { vs: "/node_modules/monaco-editor/min/vs" } });
    await new Promise((resolve) => window.require(["vs/editor/editor.main"], resolve));
    const editor = window.monaco.editor.create(put('<div style="height: 200px"></div>'), { value: "draft\n".repeat(50), ariaLabel: "Notes" });
    return () => editor.getValue();
  },
});
