import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

/** Collects the licences of the packages in `bundledFiles`, as those licences require. */
export function writeNotices(bundledFiles: readonly string[], outputPath: string): void {
  const directories = new Set(
    bundledFiles.flatMap(
      (file) =>
        /node_modules\/(?:.*\/node_modules\/)?(?:@[^/]+\/)?[^/]+/.exec(file.replaceAll('\\', '/'))?.[0] ?? [],
    ),
  );
  const notices = [...directories].sort().map((directory) => {
    const { name, version, license } = JSON.parse(
      readFileSync(`${directory}/package.json`, 'utf8'),
    ) as Record<string, string>;
    const file = readdirSync(directory).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(`${directory}/${file}`, 'utf8').trim() : ''}`;
  });
  writeFileSync(outputPath, `${notices.join(`\n\n${'-'.repeat(80)}\n\n`)}\n`);
}
