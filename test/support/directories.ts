import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const tempDirectories = [];
process.on('exit', () =>
  tempDirectories.forEach((directory) => rmSync(directory, { recursive: true, force: true })),
);

/** A temporary directory with these files, by path. */
export function createTempDirectory(files = {}) {
  const parent = realpathSync(mkdtempSync(join(tmpdir(), 'robots-txt-')));
  tempDirectories.push(parent);
  const directory = join(parent, 'shop');
  mkdirSync(directory);
  writeFiles(directory, files);
  return directory;
}

export function writeFiles(directory, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), content);
  }
}

export function copyExamples(files = {}) {
  const directory = createTempDirectory();
  cpSync('examples', directory, { recursive: true });
  writeFiles(directory, files);
  return directory;
}

export function commitAll(directory) {
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd: directory,
      stdio: 'pipe',
    });
  git('init');
  git('add', '--all');
  git('commit', '--message', 'Start');
  return directory;
}

/** A whole HTML document with this in its head, from line 3 on. */
export function createPage(head = '') {
  return `<!doctype html>\n<html><head><title>t</title>\n${head}\n</head><body></body></html>\n`;
}

export function createSitemap(...urls) {
  const entries = urls.map((url) => `<url><loc>${url}</loc></url>\n`).join('');
  return `<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n${entries}</urlset>\n`;
}

export const createSitemapIndex = (...urls) =>
  createSitemap(...urls)
    .replaceAll('urlset', 'sitemapindex')
    .replace(/\burl>/g, 'sitemap>');

export const NOINDEX = createPage('<meta name="robots" content="noindex">');

export const createDisallowRobots = (path, agent = '*') => `User-agent: ${agent}\nDisallow: ${path}\n`;
