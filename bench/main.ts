// Prints the results section of docs/performance.md. Arguments name the benchmarks to run; the default is all.
import { cpus } from 'node:os';
import { publicData } from '../test/support/public-data.ts';
import { benchCommand } from './command.ts';
import { benchEditor } from './editor.ts';
import { benchGenerators } from './generators.ts';
import { benchGrowth } from './growth.ts';
import { benchInterfaces } from './interfaces.ts';
import { benchLibrary } from './library.ts';
import { benchLogs } from './logs.ts';
import { benchProtocol } from './protocol.ts';

const BENCHMARKS: Readonly<Record<string, () => Promise<void>>> = {
  library: benchLibrary,
  command: benchCommand,
  logs: benchLogs,
  protocol: benchProtocol,
  generators: benchGenerators,
  editor: benchEditor,
  growth: benchGrowth,
  interfaces: benchInterfaces,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
const benchmarks = names.map((name) => {
  const benchmark = BENCHMARKS[name];
  if (!benchmark) throw new Error(`Unknown benchmark ${name}. Use: ${Object.keys(BENCHMARKS).join(', ')}.`);
  return benchmark;
});
console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}.`);
if (!publicData) console.log('ROBOTS_PUBLIC_DATA is not set, so only generated files are measured.');
for (const runBenchmark of benchmarks) await runBenchmark();
