// @ts-check
// The page in Playwright's snapshot format.
