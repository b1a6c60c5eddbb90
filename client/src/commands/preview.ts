import { Uri, window } from 'vscode';
import { findRobots } from '../find-robots.ts';
import { showDocument } from '../highlighter.ts';
import type { Services } from '../services.ts';

export async function preview({ server, previews }: Services, target?: unknown): Promise<void> {
  const document = await findRobots(server, target);
  if (!document) return;
  await showDocument(document.uri);
  await previews.show(document.uri);
}

export async function selectVariant({ previews }: Services, target?: unknown): Promise<void> {
  const uri = target instanceof Uri ? target : window.activeTextEditor?.document.uri;
  if (uri) await previews.selectVariant(uri);
}
