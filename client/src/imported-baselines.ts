import { Uri } from 'vscode';
import type { Baseline } from '../../common/protocol.ts';
import type { Services } from './services.ts';

/** The committed or saved texts of the files that the generator at `uri` imports, by URI. */
export async function readImportedBaselines(
  { server, baselines }: Services,
  uri: Uri,
  kind: Baseline['kind'],
): Promise<Record<string, string>> {
  const texts: Record<string, string> = {};
  for (const importUri of await server.request('robotsTxt/listImports', { uri: uri.toString() })) {
    const file = Uri.parse(importUri);
    const baseline = await (kind === 'head' ? baselines.findCommitted(file) : baselines.findSaved(file));
    if (baseline) texts[importUri] = baseline.text;
  }
  return texts;
}
