import { registerRichText } from "@lexical/rich-text";
import * as lexical from "lexical";
import { put, show } from "../scene.js";

show({
  editor() {
    const editor = lexical.createEditor();
    editor.setRootElement(put("<div contenteditable role=textbox></div>"));
    registerRichText(editor);
    editor.update(() => lexical.$getRoot().selectEnd().insertText("draft"), { discrete: true });
    return () => editor.read(() => lexical.$getRoot().getTextContent());
  },
});
