// The label that names the current step for somebody who is watching.

let banner = null;

Object.assign(api, {
  // Out of the accessibility tree, of searches by text, and of the pointer's way.
  showStep(title) {
    if (!banner) {
      banner = document.createElement("pytest-cdp-step");
      banner.setAttribute("aria-hidden", "true");
      banner.words = banner.attachShadow({ mode: "closed" }).appendChild(new Text());
      banner.style.cssText = `all: initial; position: fixed; z-index: 2147483647; left: 12px;
        bottom: 12px; max-width: 60vw; padding: 6px 12px; border-radius: 6px; color: #fff;
        background: #1f2937e6; font: 14px system-ui, sans-serif; pointer-events: none`;
    }
    banner.words.data = title;
    document.documentElement?.append(banner);
  },

  hideStep: () => banner?.remove(),
});
