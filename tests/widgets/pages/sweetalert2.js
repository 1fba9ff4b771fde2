import Swal from "sweetalert2";
import { put, show } from "../scene.js";

show({
  prompt() {
    let answer = null;
    put("<button>Rename</button>").onclick = async () => ({ value: answer } = await Swal.fire({ input: "text", inputLabel: "Name" }));
    return () => answer;
  },
});
