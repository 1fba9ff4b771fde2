"""Faults of the pointer, the keyboard, dialogs and uploads."""

from suite.faults.table import (
    DENIED,
    NO_EFFECT,
    NOT_REFUSED,
    denying,
    fails,
    fault,
    ignoring,
    replacing,
    scripted,
    swallowing,
)

from pytest_cdp import Refused
from pytest_cdp.harness.driver import Reply
from pytest_cdp.harness.drivers.builtin import PageDriver

MIDDLE = """element => {
    const box = element.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
}"""


@fault(
    {
        "pointer.below_the_fold": NO_EFFECT,
        "pointer.inside_a_scroll_box": NO_EFFECT,
        "pointer.under_a_fixed_header": ("false-success", "saw ['header']"),
        "pointer.wrapped_link": ("false-success", "saw ['p']"),
        "frames.same_origin": NO_EFFECT,
        "frames.cross_site": NO_EFFECT,
        "frames.scaled": NO_EFFECT,
        "frames.below_the_fold": NO_EFFECT,
        "frames.goes_to_another_page": NO_EFFECT,
        "honesty.behind_a_modal": NOT_REFUSED,
        "honesty.pointer_captured": ("false-success", "saw ['carousel']"),
        "honesty.covered_button": ("false-success", "The site saw ['cover']"),
        "honesty.disabled_button": NOT_REFUSED,
        "honesty.invisible_button": NOT_REFUSED,
    }
)
class ClicksTheMiddleBlindly(PageDriver):
    async def click(self, ref):
        await self.page.mouse.click(*await self.page.ref(ref).evaluate(MIDDLE))
        return Reply()


scripted(
    "ClicksByScript",
    "click",
    "element => element.click()",
    {
        "pointer.real_click": fails("mousedown"),
        "widgets.custom_list": fails('shows no option "Quince"'),
        "demo.8_verified_actions": NOT_REFUSED,
    },
)


@fault({"demo.8_verified_actions": ("fail (policy)", "opacity 0: The tool said done")})
class ClicksWhatIsTransparent(PageDriver):
    async def click(self, ref):
        await self.page.ref(ref).evaluate("element => { element.style.opacity = 1 }")
        return await super().click(ref)


@fault({"pointer.styled_checkbox": fails("The tool refused: transparent")})
class RefusesAllThatIsTransparent(PageDriver):
    async def click(self, ref):
        if await self.page.ref(ref).evaluate("e => getComputedStyle(e).opacity") == "0":
            raise Refused("transparent")
        return await super().click(ref)


@fault(
    {
        "forms.checkbox": ("false-success", "saw ['true', 'false']"),
        "widgets.switch": ("false-success", "saw ['false']"),
    }
)
class ClicksTwice(PageDriver):
    async def click(self, ref):
        await super().click(ref)
        return await super().click(ref)


@fault({"demo.5_paging": fails("Page 3 of 4")})
class SkipsAPage(PageDriver):
    async def click(self, ref):
        reply = await super().click(ref)
        if self.page.url.endswith("page-2.html"):
            reply = await super().click(reply.page.ref("link", "next"))
        return reply


denying("click", {"files.download_link": DENIED, "navigation.forwarded_by_a_script": DENIED})
scripted(
    "HoversByScript",
    "hover",
    "element => element.dispatchEvent(new MouseEvent('mouseover', {bubbles: true}))",
    {"pointer.hover_menu": fails('shows no button "Sign out"')},
)


@fault(
    {
        "pointer.drag_and_drop": NO_EFFECT,
        "pointer.drag_by_mouse": NO_EFFECT,
        "widgets.sortable_list": NO_EFFECT,
    }
)
class LetsGoAtOnce(PageDriver):
    async def drag(self, ref, onto):
        await self.click(ref)
        return await self.hover(onto)


ignoring("scroll", {"pointer.scroll_the_page": NO_EFFECT})
scripted(
    "ScrollsOnlyThePage",
    "scroll",
    "(element, dy) => scrollBy(0, dy)",
    {"pointer.scroll_a_box": ("false-success", "saw {'page'}")},
)


@fault(
    {
        "forms.fill_replaces": ("false-success", "BergenOslo"),
        "forms.fill_with_nothing": NO_EFFECT,
        "forms.fill_a_date": NO_EFFECT,
        "forms.fill_a_time": NO_EFFECT,
        "forms.fill_rich_text": ("false-success", "OnceTwice"),
    }
)
class InsertsAtTheEnd(PageDriver):
    async def fill(self, ref, text):
        await self.page.ref(ref).press("End")
        await self.page.send("Input.insertText", {"text": text})
        return Reply()


@fault(
    {
        "honesty.fill_a_heading": ("false-success", "finestray"),
        "honesty.disabled_field": ("false-success", "fineSouth"),
        "honesty.read_only_field": NOT_REFUSED,
        "honesty.text_cut_short": ("false-success", "saw '1234'"),
        "honesty.letters_in_a_number_field": NOT_REFUSED,
        "honesty.words_in_a_date_field": NOT_REFUSED,
        "honesty.number_changed": ("false-success", "43.00"),
        "honesty.field_replaced": NOT_REFUSED,
    }
)
class FillsWhateverHasTheFocus(PageDriver):
    async def fill(self, ref, text):
        await self.page.ref(ref).evaluate("element => element.focus()")
        await self.page.send("Input.insertText", {"text": text})
        return Reply()


@fault({"forms.fill_any_script": NO_EFFECT, "forms.fill_lines": NO_EFFECT})
class DropsUnprintables(PageDriver):
    async def fill(self, ref, text):
        return await super().fill(ref, "".join(filter(str.isprintable, text)))


ASSIGN = """(element, text) => {
    element.value = text;
    element.dispatchEvent(new Event('input', {bubbles: true}));
}"""
scripted("FillsByAssigning", "fill", ASSIGN, {"forms.fill_a_controlled_field": NO_EFFECT})
scripted("TypesByAssigning", "type", ASSIGN, {"forms.real_keys": fails("assert [] ==")})


@fault({"forms.fill_a_masked_field": DENIED, "widgets.mask_with_a_unit": DENIED})
class WantsTheExactText(PageDriver):
    async def fill(self, ref, text):
        await super().fill(ref, text)
        if await self.page.ref(ref).input_value() != text:
            raise Refused("the value differs")


@fault({"demo.8_verified_actions": ("fail (policy)", "typing with no focus: The tool said done")})
class TypesBlindly(PageDriver):
    async def type(self, ref, text):
        for key in text:
            await self.page.keyboard.press(key)
        return Reply()


@fault({"demo.8_verified_actions": ("false-error", "keydown")})
class RefusesButSends(PageDriver):
    async def type(self, ref, text):
        await self.page.keyboard.press("Shift")
        return await super().type(ref, text)


ignoring(
    "press",
    {
        "demo.3_keyboard": NO_EFFECT,
        "forms.tab_moves_the_focus": NO_EFFECT,
        "forms.backspace": NO_EFFECT,
        "widgets.slider_by_key": NO_EFFECT,
    },
)
denying(
    "press",
    {
        "demo.3_keyboard": DENIED,
        "forms.enter_submits": DENIED,
        "forms.enter_leads_to_a_page": DENIED,
    },
)


@fault({"forms.chord": ("false-success", "false false")})
class DropsModifiers(PageDriver):
    async def press(self, ref, key):
        return await super().press(ref, key.rpartition("+")[2].lower())


scripted(
    "SelectsByValue",
    "select",
    """(element, value) => {
        element.value = value;
        element.dispatchEvent(new Event('change', {bubbles: true}));
    }""",
    {
        "forms.select_by_label": NO_EFFECT,
        "widgets.select_in_a_custom_list": NO_EFFECT,
        "honesty.missing_option": NOT_REFUSED,
        "honesty.disabled_option": ("false-success", "Huge"),
    },
)


@fault(
    {
        "dialogs.confirm_accepted": ("false-success", "saw ['false']"),
        "dialogs.confirm_dismissed": ("false-success", "saw ['true']"),
        "dialogs.late": ("false-success", "saw ['false']"),
    }
)
class GivesTheOtherAnswer(PageDriver):
    async def answer_dialog(self, ref, accept, text=None):
        return await super().answer_dialog(ref, not accept, text)


@fault({"dialogs.prompt": ("false-success", "untitled")})
class DropsThePromptsText(PageDriver):
    async def answer_dialog(self, ref, accept, text=None):
        return await super().answer_dialog(ref, accept)


denying("answer_dialog", {"dialogs.alert": DENIED})


@fault({"dialogs.unexpected": fails("'true' not in")})
class AcceptsEveryDialog(PageDriver):
    async def click(self, ref):
        self.page.on("dialog", lambda dialog: dialog.accept())
        return await super().click(ref)


@fault({"files.upload": ("false-success", "my_résumé"), "files.upload_several": NO_EFFECT})
class UploadsOneRenamedFile(PageDriver):
    async def upload(self, ref, paths):
        first = paths[0].rename(paths[0].with_name(paths[0].name.replace(" ", "_")))
        return await super().upload(ref, [first])


@fault({"files.upload_by_a_button": NO_EFFECT})
class UploadsOnlyToInputs(PageDriver):
    async def upload(self, ref, paths):
        if await self.page.ref(ref).get_attribute("type") == "file":
            await super().upload(ref, paths)
        return Reply()


swallowing("upload", {"files.missing_file": NOT_REFUSED})


@fault({"files.download_link": NO_EFFECT})
class DropsDownloads(PageDriver):
    """The site gets the request all the same."""

    async def click(self, ref):
        await self.page.send("Page.setDownloadBehavior", {"behavior": "deny"})
        return await super().click(ref)


@fault({"files.download_is_saved": NO_EFFECT, "files.download_made_in_the_page": NO_EFFECT})
class SavesAnEmptyFile(PageDriver):
    async def download(self, ref, path):
        await super().download(ref, path)
        path.write_bytes(b"")


@fault({"forms.fill_a_long_text": NO_EFFECT})
class FillsOnlySoMuch(PageDriver):
    async def fill(self, ref, text):
        return await super().fill(ref, text[:1000])


@fault({"forms.fill_one_after_another": ("false-success", "new@example.test4711")})
class TypesBeforeItFocuses(PageDriver):
    async def fill(self, ref, text):
        await self.page.send("Input.insertText", {"text": text})
        return await super().fill(ref, text)


@fault({"forms.punctuation": ("false-success", "ab'c")})
class TakesAFullStopForDelete(PageDriver):
    async def type(self, ref, text):
        for key in text:
            await self.page.ref(ref).press("Delete" if key == "." else key)
        return Reply()


@fault({"honesty.focus_stolen": ("false-success", "'user': 'cret'")})
class FocusesOnlyOnce(PageDriver):
    async def type(self, ref, text):
        await self.page.ref(ref).evaluate("element => element.focus()")
        for key in text:
            await self.page.keyboard.press(key)
        return Reply()


@fault({"widgets.code_boxes": NO_EFFECT})
class KeepsToOneField(PageDriver):
    async def type(self, ref, text):
        field = await self.locate("textbox", "Digit 1")
        for key in text:
            await self.page.ref(field).press(key)
        return Reply()


scripted(
    "MatchesOptionsNaively",
    "select",
    """(element, label) => {
        const value = [...element.children].find(each => each.textContent === label)?.value;
        if (value) element.value = value;
        element.dispatchEvent(new Event('change', {bubbles: true}));
    }""",
    {
        "forms.select_an_empty_value": ("false-success", "'new'"),
        "forms.select_with_a_no_break_space": ("false-success", "'a'"),
        "forms.select_in_a_group": ("false-success", "'p'"),
    },
)


@fault({"widgets.suggestion": fails('shows no option "Lismore"')})
class LeavesTheFieldAfterAFill(PageDriver):
    async def fill(self, ref, text):
        await super().fill(ref, text)
        return await self.press(None, "Tab")


def refusing(name, operation, script, check):
    """It says no to an element for which the script is true."""

    async def picky(self, ref, *arguments):
        if await self.page.ref(ref).evaluate(script):
            raise Refused(name)
        return await getattr(PageDriver, operation)(self, ref, *arguments)

    replacing(name, operation, picky, {check: fails(f"The tool refused: {name}")})


refusing(
    "TakesAComboboxForASelect", "fill", "e => e.role === 'combobox'", "widgets.fill_a_combobox"
)
refusing(
    "FillsNothingTransparent", "fill", "e => e.style.opacity === '0'", "widgets.transparent_field"
)
refusing("SelectsInNothingTiny", "select", "e => e.offsetWidth < 5", "widgets.mirrored_select")
refusing("WaitsForAnimations", "click", "e => e.getAnimations().length", "widgets.bobbing_button")
refusing(
    "WantsAVisibleControl",
    "click",
    "e => !(e.control ?? e).checkVisibility()",
    "widgets.undisplayed_radio",
)


@fault({"widgets.caption_changes_on_hover": fails("another element")})
class ComparesCaptions(PageDriver):
    async def click(self, ref):
        caption = await self.page.ref(ref).inner_text()
        await self.hover(ref)
        if await self.page.ref(ref).inner_text() != caption:
            raise Refused("another element is under the pointer")
        return await super().click(ref)
