// @ts-check
// Playwright's rules for the states of an element and for acting on it, where they differ from ours.
