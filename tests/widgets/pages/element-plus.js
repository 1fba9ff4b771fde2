import { ElCheckbox, ElOption, ElSelect } from "element-plus";
import "element-plus/dist/index.css";
import { createApp, h, ref } from "vue";
import { CITIES, show, stage } from "../scene.js";

const modelled = (initial, component, props, content) => () => {
  const model = ref(initial);
  const bound = () => ({ ...props, modelValue: model.value, "onUpdate:modelValue": (to) => (model.value = to) });
  createApp(() => h(component, bound(), content)).mount(stage);
  return () => model.value;
};

show({
  select: modelled("Bergen", ElSelect, { ariaLabel: "City" }, () => CITIES.map((value) => h(ElOption, { value }))),
  checkbox: modelled(false, ElCheckbox, {}, () => "Breakfast"),
});
