// @ts-check
// Frames and handles.
