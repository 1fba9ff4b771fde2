// @ts-check
// What a locator can ask of its element, or do to it, with no input device.
