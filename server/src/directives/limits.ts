/** Real pages have a few dozen meta, link and script tags. */
export const MAX_TAG_COUNT = 10_000;

/** Bounds attributes, characters of directives, template tags and configuration blocks. Millions would exhaust the heap. */
export const MAX_PART_COUNT = 200_000;
