// Writes the reference tables and the schema from the catalogue and the list of checks.
import { writeFileSync } from 'node:fs';
import { generateFiles } from './generated-files.ts';

for (const [path, content] of Object.entries(generateFiles())) writeFileSync(path, content);
