// @ts-check
// What assertions read.
