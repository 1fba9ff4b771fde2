import Tagify from "@yaireo/tagify";
import "@yaireo/tagify/dist/tagify.css";
import { field, show } from "../scene.js";

show({
  tags() {
    const widget = new Tagify(field("Cities"));
    return () => widget.value.map((tag) => tag.value);
  },
});
