"""Finding a cookie consent banner, and pressing its button."""

import re

from pytest_cdp import actions
from pytest_cdp.base.errors import NotFoundError
from pytest_cdp.base.retry import NotYet, retry
from pytest_cdp.base.text import quote
from pytest_cdp.dom.element import Element, adopt, frame_element
from pytest_cdp.dom.frame import DocumentGone
from pytest_cdp.dom.perceive import Perception, Source
from pytest_cdp.dom.script import ElementGone
from pytest_cdp.input.target import Target
from pytest_cdp.outline.node import walk
from pytest_cdp.tab.steps import StepWitness
from pytest_cdp.tab.tab import Tab

# English, German, French, Spanish, Italian, Portuguese, Dutch, Polish, Swedish, Danish and
# Norwegian, Russian, Japanese and Chinese.
_REJECT = re.compile(
    r"\b(reject|decline|deny|refuse|disagree|(do not|don.t) (accept|agree|consent|allow)"
    r"|no,? thanks|without (accept|agree|consent)|ablehnen|verweigern"
    r"|nicht (akzeptieren|zustimmen|einverstanden)|weiger|afwijzen"
    r"|ohne (zustimmung|einwilligung|zu akzeptieren)|sans accepter|n.accepte pas|rechaz|sin aceptar"
    r"|no acept|rifiut|senza accettare|non accett|rejeit|recus|sem aceitar|não aceit"
    r"|niet (akkoord|accepteren)|odrzu|nie (zgadzam|akceptuj)|avvisa|neka|afvis|avslå|avvis"
    r"|отклон|отказ|не (принима|соглас))"
    # "Accept only necessary cookies" is a refusal, whatever its verb.
    r"|\b(necessary|essential|required|notwendig|essenziell|erforderlich|nécessaire|essentiel"
    r"|necesari|esencial|necessari|necessári|essenzial|noodzakelijk|niezbędn|nödvändig|nødvendig"
    r"|необходим)|拒否|同意しない|拒绝|拒絕|不同意",
    re.IGNORECASE,
)
_ACCEPT = re.compile(
    r"\b(accept|allow|agree|got it|i understand|i consent|ok(ay)?\b|akzeptier|zustimmen|stimme zu"
    r"|zulassen|erlauben|annehmen|einverstanden|verstanden|autoriser|d.accord|acept|permitir"
    r"|de acuerdo|entendido|accett|consenti\b|aceit|concordo|akkoord|toestaan|akcept|zaakcept"
    r"|zgadzam|godkänn|tillåt|godta|tillad|приня|принима|соглас)|同意|許可|接受",
    re.IGNORECASE,
)
_ONLY_SOME = re.compile(r"select|auswahl|sélection|selecci|selezion", re.IGNORECASE)
_LONGEST_CAPTION = 60


def consent_choice(caption: str) -> str | None:
    """`reject`, `accept`, or None for a control that is neither."""
    if len(caption) > _LONGEST_CAPTION or _ONLY_SOME.search(caption):
        return None
    return "reject" if _REJECT.search(caption) else "accept" if _ACCEPT.search(caption) else None


async def dismiss_consent(tab: Tab, choice: str, wait: float, seconds: float) -> str | None:
    if choice not in ("reject", "accept"):
        raise ValueError(f"The choice is 'reject' or 'accept', not {choice!r}.")

    async def find_banner() -> list[tuple[str, Element]]:
        if not (controls := await _banner_controls(tab)):
            raise NotYet("There is no consent banner", LookupError)
        return controls

    try:
        controls = await retry(find_banner, wait)
    except LookupError:
        return None
    pressed = next((each for each in controls if consent_choice(each[0]) == choice), None)
    if pressed is None:
        offered = ", ".join(quote(caption) for caption, _ in controls)
        raise NotFoundError(f"The consent banner has no way to {choice}. It offers {offered}.")
    caption, element = pressed

    async def find() -> Element:
        return element

    async def gone() -> None:
        try:
            if await _is_shown(element):
                raise NotYet(f"The consent banner stayed after {quote(caption)} was pressed")
        except (DocumentGone, ElementGone):
            return

    await actions.click(
        tab.devices,
        Target(f"The consent control {quote(caption)}", find, seconds, StepWitness(tab)),
    )
    await retry(gone, seconds)
    return caption


async def _banner_controls(tab: Tab) -> list[tuple[str, Element]]:
    """The controls that answer a consent banner, buttons first."""
    perception = Perception(tab.context.refs, tab.settings.outline_reader)
    nodes = [node for _, node in walk(await perception.nodes(tab.main.document))]
    controls = []
    for role in ("button", "clickable", "link"):
        for node in nodes:
            if node.role == role and consent_choice(node.name) and isinstance(node.source, Source):
                element = await adopt(*node.source)
                if (
                    element
                    and await _is_shown(element)
                    and await element.script.in_consent_banner()
                ):
                    controls.append((node.name, element))
    return controls


async def _is_shown(element: Element) -> bool:
    frame = element.document.frame
    if await element.script.why_hidden() or not await element.script.can_be_scrolled_to():
        return False
    return frame.parent is None or await _is_shown(await frame_element(frame))
