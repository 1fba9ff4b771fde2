import { DndContext, MouseSensor, useSensor } from "@dnd-kit/core";
import { SortableContext, useSortable } from "@dnd-kit/sortable";
import { controlled, moved } from "../react-scene.jsx";
import { CITIES, show } from "../scene.js";

function City({ name }) {
  const sortable = useSortable({ id: name });
  const style = { padding: 14, border: "1px solid", translate: `0 ${sortable.transform?.y ?? 0}px` };
  return <div ref={sortable.setNodeRef} style={style} {...sortable.attributes} {...sortable.listeners}>{name}</div>;
}

const list = (activationConstraint) =>
  controlled(CITIES, (cities, set) => (
    <DndContext
      sensors={[useSensor(MouseSensor, { activationConstraint })]}
      onDragEnd={({ active, over }) => set(moved(cities, cities.indexOf(active.id), cities.indexOf(over.id)))}
    >
      <SortableContext items={cities}>{cities.map((name) => <City key={name} name={name} />)}</SortableContext>
    </DndContext>
  ));

show({ distance: list({ distance: 10 }), delay: list({ delay: 150, tolerance: 4 }) });
