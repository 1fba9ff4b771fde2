"""What the soaked tests do: a bit of everything."""

from pytest_cdp import expect

PASSWORD = "Open.Sesame-42!"


async def log_in(page, site):
    await page.goto(site.url("/login"))
    await page.get_by_label("Username").fill("practice")
    await page.get_by_label("Password").fill(PASSWORD)
    await page.get_by_role("button", name="Login").click()
    await expect(page.get_by_role("alert")).to_contain_text("You logged in")


async def act_by_ref(page, site):
    await page.goto(site.url("/login"))
    outline = await page.outline()
    await page.type_ref(outline.find("textbox", "Username"), "nobody")
    after = await page.click_ref(outline.find("button", "Login"))
    assert after.find("alert")


async def work_in_a_frame(page, site):
    await page.goto(site.url("/"))
    await page.set_content(f"<iframe src='{site.other_host_url('/login')}' height=500></iframe>")
    field = page.frame_locator("iframe").get_by_label("Username")
    await field.click()
    await page.keyboard.type("ada")
    await expect(field).to_have_value("ada")


async def open_a_popup(page, site):
    await page.goto(site.url("/"))
    await page.set_content("<a href=/login target=_blank onclick='return confirm(1)'>Open</a>")
    page.on("dialog", lambda dialog: dialog.accept())
    async with page.expect_popup() as opening:
        await page.get_by_role("link").click()
    popup = await opening.value
    await expect(popup).to_have_title("Log in")
    await popup.close()


async def download(page, site):
    await page.goto(site.url("/"))
    await page.set_content("<a href='data:text/plain,Total' download=bill.txt>Bill</a>")
    async with page.expect_download() as starting:
        await page.get_by_role("link").click()
    assert (await (await starting.value).path()).read_text() == "Total"


ERRANDS = (log_in, act_by_ref, work_in_a_frame, open_a_popup, download)
