import "bootstrap/dist/css/bootstrap.css";
import "bootstrap/dist/js/bootstrap.bundle.js";
import { put, show, stage } from "../scene.js";

const valueIn = (html) => () => {
  put(html);
  return () => stage.querySelector("input").value;
};

show({
  modal: valueIn(`<button data-bs-toggle=modal data-bs-target=.modal>Add a wish</button>
    <div class="modal fade" tabindex=-1><div class=modal-dialog><div class=modal-content><input aria-label=Wish></div></div></div>`),
  floating: valueIn("<div class=form-floating><input id=guest class=form-control placeholder=Guest><label for=guest>Guest</label></div>"),
});
