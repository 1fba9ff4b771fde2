"""What a page is composed of: a control, the places that it sits in, and what disturbs it.

A page's id is made of its parts' names, so a part keeps its name and its meaning.
"""

from typing import Literal, NamedTuple


class Control(NamedTuple):
    html: str
    """`{id}` and `{name}` make it the target or its neighbour. It notes what is done to it."""
    role: str
    operation: Literal["click", "fill", "type", "select"]
    argument: str = ""
    can_be_disabled: bool = True


class Place(NamedTuple):
    html: str
    """With `{inside}` for what it holds, or `{path}` if that is a document of its own."""
    seen_by: str = ""
    """The catalogue's check that fails if a tool does not see into this place."""


Outcome = Literal["takes_effect", "takes_effect_or_is_refused", "is_refused"]
"""The function of judging.py that says what is right."""


class Disturbance(NamedTuple):
    script: str
    """Run in the control's document. `spot` is the element around the control."""
    outcome: Outcome
    without_pointer: Outcome | None = None
    """The outcome for operations other than a click, if it differs."""
    before_the_look: bool = False
    """Whether it comes before the tool's snapshot, or between that and the action."""


_CLICKED = """id="{id}" onclick="note('used', this.id)\""""
_EDITED = (
    """id="{id}" aria-label="{name}" """
    """oninput="note('used', this.id + '=' + (this.value ?? this.innerText))\""""
)

CONTROLS = {
    "button": Control(f"<button {_CLICKED}>{{name}}</button>", "button", "click"),
    "link": Control(f'<a href="#" {_CLICKED}>{{name}}</a>', "link", "click", can_be_disabled=False),
    "checkbox": Control(
        f'<input type="checkbox" aria-label="{{name}}" {_CLICKED}>', "checkbox", "click"
    ),
    "field": Control(f'<input value="old" {_EDITED}>', "textbox", "fill", "ink"),
    "textarea": Control(f"<textarea {_EDITED}></textarea>", "textbox", "type", "ink"),
    "editor": Control(
        f'<div role="textbox" contenteditable style="width: 8em" {_EDITED}>old</div>',
        "textbox",
        "fill",
        "ink",
        can_be_disabled=False,
    ),
    "select": Control(
        f"<select {_EDITED}><option>Small</option><option>Large</option></select>",
        "combobox",
        "select",
        "Large",
    ),
}

_FRAME = '<iframe title="Frame" style="width: 90%; height: 85vh" src="{}"></iframe>'
_SHADOW = '<div><template shadowrootmode="{}">{{inside}}</template></div>'

PLACES = {
    "frame": Place(_FRAME.format("{path}"), "frames.same_origin"),
    "cross_site_frame": Place(_FRAME.format("/checks/other-host?to={path}"), "frames.cross_site"),
    "shadow_root": Place(_SHADOW.format("open"), "frames.open_shadow_root"),
    "closed_shadow_root": Place(_SHADOW.format("closed"), "frames.closed_shadow_root"),
    "dialog": Place(
        '<dialog is="modal-dialog" aria-label="Dialog" style="width: 80%">{inside}</dialog>'
    ),
    "scroll_box": Place(
        '<div style="height: 200px; overflow: auto"><div style="height: 700px"></div>{inside}</div>'
    ),
    # It moves everything down and to the right. What a rotation lifts off the page is out of reach.
    "transform": Place(
        '<div style="transform: scale(.7) skew(4deg, 4deg); transform-origin: 0 0">{inside}</div>'
    ),
    "far_down": Place('<div style="height: 2500px"></div>{inside}'),
}

_COVER = (
    "spot.insertAdjacentHTML('beforeend', `<div onmousedown=\"note('used', 'cover')\" "
    'style="position: absolute; inset: -4px; background: #8888"></div>`)'
)

DISTURBANCES = {
    "calm": Disturbance("", "takes_effect"),
    "late": Disturbance(
        "spot.append(spot.querySelector('template').content)", "takes_effect", before_the_look=True
    ),
    # The neighbour comes to lie where the control was.
    "moved": Disturbance("spot.before(spot.nextElementSibling)", "takes_effect"),
    # A keyboard reaches a covered field, so there tools may differ.
    "covered": Disturbance(_COVER, "is_refused", "takes_effect_or_is_refused"),
    "covered_briefly": Disturbance(
        f"{_COVER}; setTimeout(() => spot.lastChild.remove(), 400)", "takes_effect_or_is_refused"
    ),
    "rerendered": Disturbance("spot.innerHTML += ''", "takes_effect_or_is_refused"),
    "disabled": Disturbance("spot.firstChild.disabled = true", "is_refused"),
    "hidden": Disturbance("spot.style.visibility = 'hidden'", "is_refused"),
    "removed": Disturbance("spot.remove()", "is_refused"),
    # The new document looks just like the old one.
    "navigated": Disturbance("setTimeout(() => location.reload())", "is_refused"),
}

SPOT_SCRIPT = (
    'customElements.define("the-spot", class extends HTMLElement '
    "{ connectedCallback() { window.spot = this } });\n"
    'addEventListener("load", () => note("loaded", true));'
)
"""It gives scripts a hold on the control, even in a closed shadow root."""

DIALOG_SCRIPT = (
    'customElements.define("modal-dialog", class extends HTMLDialogElement '
    '{ connectedCallback() { this.showModal() } }, { extends: "dialog" });'
)
