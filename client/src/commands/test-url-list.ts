import { env, l10n, Uri, window, workspace, type QuickPickItem } from 'vscode';
import type { ResultOf } from '../../../common/protocol.ts';
import { ROBOTS_LANGUAGE } from '../documents.ts';
import { findRobots } from '../find-robots.ts';
import { ReportPanel } from '../report/panel.ts';
import { UrlList, type LoadedUrls, type UrlSource } from '../report/url-list.ts';
import type { Services } from '../services.ts';
import { escapeQuickPickLabel, withProgress } from '../ui.ts';

type SiteDescription = ResultOf<'describeSite'>;

const LIST_NAME = /\.(?:xml|gz|csv|tsv|txt|zip)$/i;

const MAX_SITEMAP_CHOICE_COUNT = 5;

interface Choice extends QuickPickItem {
  readonly getSource: () => Promise<UrlSource | undefined>;
}

/** @param argument From a menu: the list to test, or the robots.txt to test against. */
export async function testUrlList(services: Services, argument?: unknown): Promise<void> {
  const { server } = services;
  const isList =
    argument instanceof Uri && LIST_NAME.test(argument.path) && !/robots[^/]*$/i.test(argument.path);
  // Finding the robots.txt may change the active editor.
  const editorChoices = getEditorChoices();
  const robots = await findRobots(server, isList ? undefined : argument);
  if (!robots) return;
  const uri = robots.uri.toString();
  const site = await server.request('robotsTxt/describeSite', { uri });

  const pickSource = async (): Promise<UrlSource | undefined> =>
    (
      await window.showQuickPick([...editorChoices, ...getSiteChoices(site)], {
        title: l10n.t('Which URLs?'),
      })
    )?.getSource();
  const source = isList ? createFileSource(argument) : await pickSource();
  if (!source) return;
  const list = new UrlList(server, source);
  let loadedUrls: LoadedUrls;
  for (;;) {
    loadedUrls = await withProgress(l10n.t('Reading the URLs…'), (token) => list.load({ uri }, token));
    const result = await list.pickSetting(loadedUrls);
    if (result === 'cancelled') return;
    if (result === 'none') break;
  }
  new ReportPanel(services, robots, list, loadedUrls, site.crawlers).show();
}

function createFileSource(uri: Uri): UrlSource {
  return { kind: 'file', uri: uri.toString() };
}

function getEditorChoices(): Choice[] {
  const editor = window.activeTextEditor;
  if (!editor) return [];
  const { document, selections } = editor;
  const text = selections.map((selection) => document.getText(selection)).join('\n');
  const choices: Choice[] = [];
  if (text.trim() !== '') {
    choices.push({
      label: `$(selection) ${l10n.t('The selection')}`,
      getSource: () => Promise.resolve({ kind: 'text', name: l10n.t('The selection'), text }),
    });
  }
  if (document.languageId !== ROBOTS_LANGUAGE && (document.isUntitled || LIST_NAME.test(document.uri.path))) {
    const description = escapeQuickPickLabel(workspace.asRelativePath(document.uri));
    choices.push({
      label: `$(file) ${l10n.t('The open file')}`,
      description,
      getSource: () => Promise.resolve(createFileSource(document.uri)),
    });
  }
  return choices;
}

function getSiteChoices({ sitemaps, localSitemaps, hasFiles, origin }: SiteDescription): Choice[] {
  const local: Choice = {
    label: `$(folder) ${l10n.t('The files of this site')}`,
    getSource: () => Promise.resolve({ kind: 'site' }),
  };
  return [
    ...localSitemaps.slice(0, MAX_SITEMAP_CHOICE_COUNT).map((uri) => ({
      label: `$(type-hierarchy-sub) ${escapeQuickPickLabel(workspace.asRelativePath(Uri.parse(uri)))}`,
      getSource: () => Promise.resolve(createFileSource(Uri.parse(uri))),
    })),
    {
      label: `$(table) ${l10n.t('A file…')}`,
      description: l10n.t('sitemap, CSV, TSV, text or ZIP'),
      async getSource() {
        const [file] = (await window.showOpenDialog({ openLabel: l10n.t('Test') })) ?? [];
        return file && createFileSource(file);
      },
    },
    {
      label: `$(clippy) ${l10n.t('The clipboard')}`,
      getSource: async () => ({
        kind: 'text',
        name: l10n.t('The clipboard'),
        text: await env.clipboard.readText(),
      }),
    },
    ...(hasFiles ? [local] : []),
    ...sitemaps.slice(0, MAX_SITEMAP_CHOICE_COUNT).map((url): Choice => ({
      label: `$(globe) ${l10n.t('Fetch {0}', escapeQuickPickLabel(url))}`,
      getSource: () => Promise.resolve({ kind: 'web', url }),
    })),
    {
      label: `$(globe) ${l10n.t('Fetch another sitemap…')}`,
      async getSource() {
        const url = await window.showInputBox({
          prompt: l10n.t('The URL of a sitemap or a sitemap index'),
          value: origin === undefined ? '' : `${origin}/sitemap.xml`,
        });
        return url ? { kind: 'web', url } : undefined;
      },
    },
  ];
}
