import ace from "ace-builds";
import { put, show } from "../scene.js";

show({
  editor() {
    const editor = ace.edit(put('<div style="height: 200px"></div>'), { value: "draft\n".repeat(50) });
    return () => editor.getValue();
  },
});
