import { DragDropContext, Draggable, Droppable } from "@hello-pangea/dnd";
import { controlled, moved } from "../react-scene.jsx";
import { CITIES, show } from "../scene.js";

const city = (name, index) => (
  <Draggable key={name} draggableId={name} index={index}>
    {({ innerRef, draggableProps, dragHandleProps }) => (
      <div ref={innerRef} {...draggableProps} {...dragHandleProps}><div style={{ padding: 14, border: "1px solid" }}>{name}</div></div>
    )}
  </Draggable>
);

show({
  list: controlled(CITIES, (cities, set) => (
    <DragDropContext onDragEnd={(drag) => set(moved(cities, drag.source.index, drag.destination.index))}>
      <Droppable droppableId="cities">
        {({ innerRef, droppableProps, placeholder }) => <div ref={innerRef} {...droppableProps}>{cities.map(city)}{placeholder}</div>}
      </Droppable>
    </DragDropContext>
  )),
});
