import * as Menu from "@radix-ui/react-dropdown-menu";
import * as Select from "@radix-ui/react-select";
import { controlled } from "../react-scene.jsx";
import { CITIES, show } from "../scene.js";

show({
  select: controlled("Bergen", (city, set) => (
    <Select.Root value={city} onValueChange={set}>
      <Select.Trigger aria-label="City"><Select.Value /></Select.Trigger>
      <Select.Content position="popper">
        <Select.Viewport>
          {CITIES.map((each) => <Select.Item key={each} value={each}><Select.ItemText>{each}</Select.ItemText></Select.Item>)}
        </Select.Viewport>
      </Select.Content>
    </Select.Root>
  )),
  menu: controlled(null, (_, set) => (
    <Menu.Root>
      <Menu.Trigger>Go to</Menu.Trigger>
      <Menu.Content>{CITIES.map((each) => <Menu.Item key={each} onSelect={() => set(each)}>{each}</Menu.Item>)}</Menu.Content>
    </Menu.Root>
  )),
});
