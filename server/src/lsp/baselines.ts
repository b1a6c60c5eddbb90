import { getOrCreate } from '../base/collections.ts';
import { parseBaseline, type ParsedBaseline } from '../service/language/code-lenses.ts';
import type { Messages } from './messages.ts';

/** Caches the version that each open robots.txt is compared with, so that an edit causes no request. */
export class Baselines {
  private readonly byUri = new Map<string, Promise<ParsedBaseline | undefined>>();
  private readonly messages: Messages;

  constructor(messages: Messages) {
    this.messages = messages;
  }

  get(uri: string): Promise<ParsedBaseline | undefined> {
    return getOrCreate(this.byUri, uri, async () => {
      const baseline = await this.messages
        .sendRequest('robotsTxt/baseline', { uri })
        .catch(this.messages.logError);
      return baseline ? parseBaseline(baseline) : undefined;
    });
  }

  invalidate(): void {
    this.byUri.clear();
  }
}
