import html

import pytest
from support.machine import SHORT

from pytest_cdp import NotActionableError, NotFoundError


def banner(*captions, handler="log(this.textContent); this.parentNode.remove()"):
    buttons = "".join(f'<button onclick="{handler}">{each}</button>' for each in captions)
    return f"<div style='position: fixed; bottom: 0'>We use cookies. {buttons}</div>"


@pytest.mark.parametrize(
    ("choice", "caption"), [("reject", "Alle ablehnen"), ("accept", "Zustimmen")]
)
async def test_the_chosen_button_is_pressed_and_named(show, choice, caption):
    page = await show(banner("Einstellungen", "Zustimmen", "Alle ablehnen"))
    assert await page.dismiss_consent(choice) == caption
    assert await page.evaluate("seen") == [caption]


async def test_banners_that_come_late_or_in_frames_or_shadows(show):
    inside = html.escape(banner("Reject all", handler="frameElement.hidden = true"))
    page = await show(f'<iframe srcdoc="{inside}"></iframe>')
    assert await page.dismiss_consent() == "Reject all"
    await page.evaluate(
        """html => void setTimeout(() => document.body.appendChild(document.createElement('div'))
            .attachShadow({mode: 'closed'}).innerHTML = html, 100)""",
        banner("Tout refuser", handler="this.parentNode.style.bottom = '-99px'"),
    )
    assert await page.dismiss_consent(wait=10) == "Tout refuser"


async def test_a_pages_own_accept_button_is_no_banner(show):
    page = await show(
        "<main>Cookie recipes. <button onclick='log(1)'>Accept</button></main>"
        "<div role=dialog>Join the call? <button onclick='log(2)'>Accept</button></div>"
    )
    assert await page.dismiss_consent("accept", wait=0) is None
    assert await page.evaluate("seen") == []


async def test_reject_never_accepts_and_a_banner_that_stays_is_an_error(show):
    page = await show(banner("Accept all", handler="log(1)"))
    with pytest.raises(NotFoundError, match=r'no way to reject\. It offers "Accept all"'):
        await page.dismiss_consent("reject")
    assert await page.evaluate("seen") == []
    with pytest.raises(NotActionableError, match="banner stayed"):
        await page.dismiss_consent("accept", timeout=SHORT)


@pytest.mark.parametrize(
    ("content", "found"),
    [
        ("<div class=g-recaptcha style='height: 70px'></div>", "reCAPTCHA"),
        ("<iframe src=/hcaptcha/frame></iframe>", "hCaptcha"),
        ("<title>Just a moment...</title><p>Wait", "a bot wall"),
        ("<p>Please verify you are human", "a bot wall"),
        ("<iframe src='/recaptcha/anchor?size=invisible' title=reCAPTCHA></iframe>", None),
        ("<p>Why sites ask you to verify you are human. " + "Because. " * 200, None),
        ("<p class=cf-turnstile>Done<input hidden name=cf-turnstile-response value=t>", None),
    ],
)
async def test_human_check(show, content, found):
    assert await (await show(content)).human_check() == found


async def test_a_timeout_on_a_wall_says_so_and_headless_waits_for_nobody(show):
    page = await show("<p>Checking your browser")
    with pytest.raises(NotFoundError, match=r"a check for a human \(a bot wall\)"):
        await page.locator("button").click(timeout=SHORT)
    with pytest.raises(NotActionableError, match="--cdp-headed"):
        await page.human_check(wait=60)
