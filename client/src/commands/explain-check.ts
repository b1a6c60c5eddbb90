import { commands } from 'vscode';
import { getChecksUri } from '../check-links.ts';
import type { Services } from '../services.ts';

export async function explainCheck({ context }: Services, id?: unknown): Promise<void> {
  await commands.executeCommand(
    'markdown.showPreviewToSide',
    getChecksUri(context).with({ fragment: typeof id === 'string' ? id : '' }),
  );
}
