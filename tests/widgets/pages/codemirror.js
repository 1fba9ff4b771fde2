import { EditorView, minimalSetup } from "codemirror";
import { show, stage } from "../scene.js";

show({
  editor() {
    const height = EditorView.theme({ ".cm-scroller": { maxHeight: "200px" } });
    const view = new EditorView({ doc: "draft\n".repeat(400), parent: stage, extensions: [minimalSetup, height] });
    return () => view.state.sliceDoc();
  },
});
