import Quill from "quill";
import "quill/dist/quill.core.css";
import { put, show } from "../scene.js";

show({
  editor() {
    const editor = new Quill(put("<div><p>A <b>first</b> draft</p><p>in two lines</p></div>"));
    editor.root.role = "textbox";
    return () => editor.getText().trimEnd();
  },
});
