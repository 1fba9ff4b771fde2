"""`playwright.devices`: the sizes that suites expect under each name."""

from collections.abc import Iterator
from typing import Any, NoReturn

from pytest_cdp.base.text import did_you_mean

# Each row: the names, the system as its user agent gives it, the scale, and then the sizes of the
# viewport upright, the viewport on its side and the screen. The last two may go without saying.
_APPLE = (
    ("iPad (gen 5), iPad (gen 6), iPad Mini", "12_2", 2, "768x1024"),
    ("iPad (gen 7)", "12_2", 2, "810x1080"),
    ("iPad (gen 11)", "18_5", 2.5, "656x944"),
    ("iPad Pro 11", "12_2", 2, "834x1194"),
    ("iPhone 6, iPhone 7, iPhone 8", "11_0", 2, "375x667"),
    ("iPhone 6 Plus, iPhone 7 Plus, iPhone 8 Plus", "11_0", 3, "414x736"),
    ("iPhone SE", "10_3_1", 2, "320x568"),
    ("iPhone SE (3rd gen)", "18_5", 2, "375x667"),
    ("iPhone X", "11_0", 3, "375x812"),
    ("iPhone XR", "12_0", 3, "414x896"),
    ("iPhone 11", "12_2", 2, "414x715 800x364 414x896"),
    ("iPhone 11 Pro", "12_2", 3, "375x635 724x325 375x812"),
    ("iPhone 11 Pro Max", "12_2", 3, "414x715 808x364 414x896"),
    ("iPhone 12, iPhone 12 Pro", "14_4", 3, "390x664 750x340 390x844"),
    ("iPhone 12 Pro Max", "14_4", 3, "428x746 832x378 428x926"),
    ("iPhone 12 Mini", "14_4", 3, "375x629 712x325 375x812"),
    ("iPhone 13, iPhone 13 Pro", "15_0", 3, "390x664 750x342 390x844"),
    ("iPhone 13 Pro Max", "15_0", 3, "428x746 832x380 428x926"),
    ("iPhone 13 Mini", "15_0", 3, "375x629 712x327 375x812"),
    ("iPhone 14", "16_0", 3, "390x664 750x340 390x844"),
    ("iPhone 14 Plus", "16_0", 3, "428x746 832x378 428x926"),
    ("iPhone 14 Pro", "16_0", 3, "393x660 734x343 393x852"),
    ("iPhone 14 Pro Max", "16_0", 3, "430x740 814x380 430x932"),
    ("iPhone 15, iPhone 15 Pro", "17_5", 3, "393x659 734x343 393x852"),
    ("iPhone 15 Plus, iPhone 15 Pro Max", "17_5", 3, "430x739 814x380 430x932"),
    ("iPhone 16", "18_7", 3, "393x659 734x343 393x852"),
    ("iPhone 16 Plus", "18_7", 3, "430x739 814x380 430x932"),
    ("iPhone 16 Pro, iPhone 17, iPhone 17 Pro", "18_7", 3, "402x681 756x352 402x874"),
    ("iPhone 16 Pro Max, iPhone 17 Pro Max", "18_7", 3, "440x763 838x390 440x956"),
)
_ANDROID = (
    ("Galaxy S5", "5.0", 3, "360x640"),
    ("Galaxy S8", "7.0", 3, "360x740"),
    ("Galaxy S9+", "8.0.0", 4.5, "320x658"),
    ("Galaxy S24", "14", 3, "360x780"),
    ("Galaxy A55", "14", 2.25, "480x1040"),
    ("Galaxy Tab S4", "8.1.0", 2.25, "712x1138"),
    ("Galaxy Tab S9", "14", 2.5, "640x1024"),
    ("Moto G4", "7.0", 3, "360x640"),
    ("Nexus 5", "6.0", 3, "360x640"),
    ("Nexus 5X", "8.0.0", 2.625, "412x732"),
    ("Pixel 2", "8.0", 2.625, "411x731"),
    ("Pixel 2 XL", "8.0.0", 3.5, "411x823"),
    ("Pixel 3", "9", 2.75, "393x786"),
    ("Pixel 4", "10", 3, "353x745"),
    ("Pixel 5", "11", 2.75, "393x727 802x293 393x851"),
    ("Pixel 6, Pixel 6a", "12", 2.625, "412x839 863x360 412x915"),
    ("Pixel 6 Pro, Pixel 7 Pro", "13", 3.5, "412x816 840x360 412x892"),
    ("Pixel 7, Pixel 7a, Pixel 8, Pixel 8a", "14", 2.625, "412x839 863x360 412x915"),
    ("Pixel 8 Pro, Pixel 9 Pro XL, Pixel 10 Pro XL", "14", 3, "448x921 945x396 448x997"),
    ("Pixel 9, Pixel 10", "14", 3, "360x732 756x308 360x808"),
    ("Pixel 9 Pro, Pixel 10 Pro", "14", 3, "427x876 900x375 427x952"),
)

_BLINK = "AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0"
_WINDOWS = f"Mozilla/5.0 (Windows NT 10.0; Win64; x64) {_BLINK} Safari/537.36"

Device = dict[str, Any]


class Devices(dict[str, Device]):
    def __init__(self) -> None:
        super().__init__(_desktops())
        for names, system, scale, sizes in (*_APPLE, *_ANDROID):
            for name in names.split(", "):
                self.update(_handheld(name, system, scale, *map(_size, sizes.split())))

    def __missing__(self, name: str) -> NoReturn:
        raise KeyError(
            f"pytest-cdp does not know the device {name}.{did_you_mean(name, self)} Give its "
            "viewport, user_agent, device_scale_factor, is_mobile and has_touch yourself."
        )


def _desktops() -> Iterator[tuple[str, Device]]:
    for browser, agent in (("Chrome", _WINDOWS), ("Edge", f"{_WINDOWS} Edg/156.0.0.0")):
        for suffix, scale, screen in (("", 1, "1920x1080"), (" HiDPI", 2, "1792x1120")):
            sizes = {"viewport": _size("1280x720"), "screen": _size(screen)}
            yield f"Desktop {browser}{suffix}", _device(agent, scale, handheld=False) | sizes


def _handheld(
    name: str,
    system: str,
    scale: float,
    upright: dict[str, int],
    sideways: dict[str, int] | None = None,
    screen: dict[str, int] | None = None,
) -> Iterator[tuple[str, Device]]:
    if is_apple := name.startswith("iP"):
        model = "iPad; CPU" if name.startswith("iPad") else "iPhone; CPU iPhone"
        agent = (
            f"Mozilla/5.0 ({model} OS {system} like Mac OS X) AppleWebKit/605.1.15 "
            "(KHTML, like Gecko) Version/26.0 Mobile/15E148 Safari/604.1"
        )
    else:
        mobile = "" if " Tab " in name else " Mobile"
        agent = f"Mozilla/5.0 (Linux; Android {system}; {name}) {_BLINK}{mobile} Safari/537.36"
    common = _device(agent, scale, handheld=True)
    yield name, common | {"viewport": upright} | ({"screen": screen} if screen else {})
    # An iPhone reports its screen upright however it is held.
    turned = {"screen": screen if is_apple else _turned(screen)} if screen else {}
    yield f"{name} landscape", common | {"viewport": sideways or _turned(upright)} | turned


def _device(agent: str, scale: float, *, handheld: bool) -> Device:
    return {
        "user_agent": agent,
        "device_scale_factor": scale,
        "is_mobile": handheld,
        "has_touch": handheld,
        "default_browser_type": "chromium",
    }


def _size(text: str) -> dict[str, int]:
    return dict(zip(("width", "height"), map(int, text.split("x")), strict=True))


def _turned(size: dict[str, int]) -> dict[str, int]:
    return {"width": size["height"], "height": size["width"]}
