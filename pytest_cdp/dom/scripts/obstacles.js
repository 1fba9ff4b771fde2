// Recognising consent banners and checks for a human.

const ABOUT_CONSENT = new RegExp(
  "cookie|consent|gdpr|tracking|traceurs|einwillig|datenschutz|toestemming|ciasteczk|" +
    "kakor|eväste|куки|クッキー|쿠키",
  "i",
);
const NAMED_FOR_CONSENT = /cookie|consent|gdpr|onetrust|didomi|usercentrics|cmp|sp_message/i;

const CHALLENGES = [
  ["reCAPTCHA", ".g-recaptcha:not([data-size=invisible], button), iframe[src*='/recaptcha/']:not([src*='size=invisible'])"],
  ["hCaptcha", ".h-captcha:not([data-size=invisible], button), iframe[src*='hcaptcha']"],
  ["Cloudflare Turnstile", ".cf-turnstile, iframe[src*='challenges.cloudflare.com']"],
  ["a Cloudflare challenge", "#challenge-form, #challenge-running, #cf-challenge-running"],
  ["DataDome", "iframe[src*='captcha-delivery.com']"],
  ["Arkose", "iframe[src*='arkoselabs'], iframe[src*='funcaptcha']"],
  ["PerimeterX", "#px-captcha"],
  ["a CAPTCHA", "iframe[title*='captcha' i]:not([src*='size=invisible']), input[name*='captcha' i], input[id*='captcha' i]"],
];
const WALL_TITLE = /^(just a moment|attention required|are you a (human|robot)|robot check)/i;
const WALL_TEXT = new RegExp(
  "(verify|verifying|confirm|prove)( that)? you( a|')re (a )?(human|not a robot)|i'm not a robot|" +
    "checking your browser|unusual traffic from your|press (&|and) hold",
  "i",
);

Object.assign(api, {
  // Whether the control is in a box that stands apart from the page and speaks of consent.
  inConsentBanner(control) {
    return lineage(control).some((box) => {
      const page = is(box, "html, body");
      const named = !page && NAMED_FOR_CONSENT.test(`${attribute(box, "id")} ${attribute(box, "class")}`);
      const apart =
        is(box, "dialog, [role=dialog], [role=alertdialog], [aria-label*=cookie i]") ||
        ["fixed", "sticky"].includes(styleOf(box).position) ||
        (page && window !== top);
      if (box === control || !(named || apart) || box.querySelector("main")) return false;
      return ABOUT_CONSENT.test(textOf(box) + (attribute(box, "aria-label") ?? ""));
    });
  },

  // Banners often leave by sliding out of the viewport.
  canBeScrolledTo(element) {
    const fixed = lineage(element).findLast((each) => styleOf(each).position === "fixed");
    return !fixed || spotsOn(fixed).length > 0 || spotsOn(element).length > 0;
  },

  humanCheck() {
    const answers = document.querySelectorAll("[name$='captcha-response'], [name=cf-turnstile-response]");
    if ([...answers].some((answer) => answer.value)) return null;
    for (const [name, css] of CHALLENGES) {
      if (openMatches(css).some((each) => !whyHidden(each))) return name;
    }
    // An article about such walls is long; a wall is not.
    const text = document.body?.innerText ?? "";
    const wall = text.length < 1000 && (WALL_TITLE.test(document.title) || WALL_TEXT.test(text));
    return wall ? "a bot wall" : null;
  },
});
