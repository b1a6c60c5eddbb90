import { t, type Message } from '../../base/message.ts';
import { formatPolicyBlock } from '../../robots/analysis/ai-policy-block.ts';
import type { SitemapAddress } from '../../project/site/sitemaps/sitemap-address.ts';

export interface StarterFile {
  readonly label: Message;
  readonly description: Message;
  /** A snippet. */
  readonly lines: readonly string[];
}

/** The cursor ends in this group: at the end of the file, a typed rule would join the AI policy's group. */
const ALLOW_ALL_GROUP = ['User-agent: *', 'Disallow:$0'];

/** Without a known origin the Sitemap line is a comment, so that a placeholder cannot be published. */
export function getStarterFiles({ origin, sitemapPath }: SitemapAddress): StarterFile[] {
  const formatSitemap = (defaultPath: string): string[] => {
    const line = `Sitemap: ${origin ?? 'https://example.com'}${sitemapPath ?? defaultPath}`.replace(
      /[$}\\]/g,
      '\\$&',
    );
    return ['', origin === undefined ? `# ${line}` : line];
  };
  return [
    {
      label: t('Starter: open site'),
      description: t('Every crawler may fetch everything.'),
      lines: [...ALLOW_ALL_GROUP, ...formatSitemap('/sitemap.xml')],
    },
    {
      label: t('Starter: open, but no AI training'),
      description: t('Search engines may fetch everything. Crawlers that collect for AI training may not.'),
      lines: [
        ...ALLOW_ALL_GROUP,
        ...formatSitemap('/sitemap.xml'),
        '',
        ...formatPolicyBlock(['ai-training']),
      ],
    },
    {
      label: t('Starter: WordPress'),
      description: t('Blocks the admin area, but not the part of it that pages load.'),
      lines: [
        'User-agent: *',
        'Disallow: /wp-admin/',
        'Allow: /wp-admin/admin-ajax.php',
        ...formatSitemap('/wp-sitemap.xml'),
      ],
    },
    {
      label: t('Starter: closed staging site'),
      description: t('Blocks every crawler. Only a password keeps a site private.'),
      lines: ['User-agent: *', 'Disallow: / # robots-txt-ignore site-closed'],
    },
  ];
}
