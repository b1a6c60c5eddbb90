/** How many directories below an index or a web root a sitemap is searched for. */
const MAX_DEPTH = 20;

/**
 * The relative file paths that may hold the sitemap at `urlPath`, longest first. Leading segments are dropped,
 * because a site may be deployed below a base path.
 */
export function getCandidatePaths(urlPath: string): string[] {
  const [path = ''] = urlPath.split('?', 1);
  const segments = path.split('/').slice(1).slice(-MAX_DEPTH);
  const spellings = [segments.map(decodeSegment), segments];
  const paths = segments.flatMap((_, index) => spellings.map((spelling) => spelling.slice(index).join('/')));
  return [...new Set(paths)].filter((candidate) => candidate !== '' && !candidate.endsWith('/'));
}

/** A segment that would decode to a path separator stays encoded, so that it cannot leave the directory. */
function decodeSegment(segment: string): string {
  try {
    return /%(?:2F|5C|00)/i.test(segment) ? segment : decodeURIComponent(segment);
  } catch {
    return segment;
  }
}
