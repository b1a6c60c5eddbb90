import { readdirSync, readFileSync } from 'node:fs';

export const DOCS = [
  'README.md',
  'ARCHITECTURE.md',
  'CONTRIBUTING.md',
  'CHANGELOG.md',
  ...readdirSync('docs').map((name) => `docs/${name}`),
];

/** @param languages A pattern. */
export function readCodeBlocks(path, languages) {
  const fenced = new RegExp(`^\`\`\`(?:${languages})\n([^]*?)^\`\`\``, 'gm');
  return Array.from(readFileSync(path, 'utf8').matchAll(fenced), (match) => match[1]);
}
