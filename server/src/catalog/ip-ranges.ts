import type { ResolvedCrawler } from './crawler-lookup.ts';

const GOOGLE_LISTS = [
  'common-crawlers',
  'special-crawlers',
  'user-triggered-fetchers',
  'user-triggered-fetchers-google',
  'user-triggered-agents',
].map((name) => `https://developers.google.com/static/crawling/ipranges/${name}.json`);

/** The lists of IP ranges that operators publish, by the crawlers that each is known to cover. */
const IP_RANGE_LISTS: readonly { readonly crawlers: RegExp; readonly urls: readonly string[] }[] = [
  {
    crawlers:
      /^(?:Googlebot(?:-Image|-Video)?|GoogleOther.*|GoogleProducer|Google-(?!Extended).*|\w+-Google(?:-Mobile)?)$/,
    urls: GOOGLE_LISTS,
  },
  { crawlers: /^Bingbot$/, urls: ['https://www.bing.com/toolbox/bingbot.json'] },
  { crawlers: /^GPTBot$/, urls: ['https://openai.com/gptbot.json'] },
  { crawlers: /^OAI-SearchBot$/, urls: ['https://openai.com/searchbot.json'] },
  { crawlers: /^ChatGPT-User$/, urls: ['https://openai.com/chatgpt-user.json'] },
  { crawlers: /^OAI-AdsBot$/, urls: ['https://openai.com/adsbot.json'] },
  { crawlers: /^Claude(?:Bot|-SearchBot|-User)$/, urls: ['https://claude.com/crawling/bots.json'] },
  { crawlers: /^PerplexityBot$/, urls: ['https://www.perplexity.ai/perplexitybot.json'] },
  { crawlers: /^Perplexity-User$/, urls: ['https://www.perplexity.ai/perplexity-user.json'] },
  { crawlers: /^Applebot$/, urls: ['https://search.developer.apple.com/applebot.json'] },
  { crawlers: /^CCBot$/, urls: ['https://index.commoncrawl.org/ccbot.json'] },
  { crawlers: /^DuckDuckBot$/, urls: ['https://duckduckgo.com/duckduckbot.json'] },
  { crawlers: /^DuckAssistBot$/, urls: ['https://duckduckgo.com/duckassistbot.json'] },
];

export function getIpRangeUrls({ name, status }: ResolvedCrawler): readonly string[] {
  return status === 'retired' ? [] : (IP_RANGE_LISTS.find(({ crawlers }) => crawlers.test(name))?.urls ?? []);
}

/** A server that logs one of these addresses has seen a proxy, not the client. */
export const PROXY_RANGES: readonly string[] = [
  // Private, shared, loopback, link-local and benchmarking addresses (RFC 6890).
  `0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.168.0.0/16 198.18.0.0/15
  ::/127 fc00::/7 fe80::/10`,
  // https://www.cloudflare.com/ips/
  `103.21.244.0/22 103.22.200.0/22 103.31.4.0/22 104.16.0.0/13 104.24.0.0/14 108.162.192.0/18 131.0.72.0/22
  141.101.64.0/18 162.158.0.0/15 172.64.0.0/13 173.245.48.0/20 188.114.96.0/20 190.93.240.0/20 197.234.240.0/22
  198.41.128.0/17 2400:cb00::/32 2405:8100::/32 2405:b500::/32 2606:4700::/32 2803:f800::/32 2a06:98c0::/29
  2c0f:f248::/32`,
  // https://api.fastly.com/public-ip-list
  `23.235.32.0/20 43.249.72.0/22 103.244.50.0/24 103.245.222.0/23 103.245.224.0/24 104.156.80.0/20 140.248.64.0/18
  140.248.128.0/17 146.75.0.0/17 151.101.0.0/16 157.52.64.0/18 167.82.0.0/16 172.111.64.0/18 185.31.16.0/22
  199.27.72.0/21 199.232.0.0/16 2a04:4e40::/32 2a04:4e42::/32`,
  // CLOUDFRONT_ORIGIN_FACING in https://ip-ranges.amazonaws.com/ip-ranges.json, with adjacent ranges merged.
  `3.29.57.0/26 3.172.0.0/17 13.124.199.0/24 15.158.0.0/16 18.68.0.0/16 24.110.128.0/17 52.46.0.0/18 52.82.128.0/21
  54.182.128.0/17 54.239.128.0/17 64.252.64.0/18 64.252.128.0/18 70.132.0.0/18 130.176.0.0/16 204.246.166.0/24
  205.251.218.0/24 2600:9000::/28`,
  // https://techdocs.akamai.com/origin-ip-acl/docs/update-your-origin-server
  `2.16.0.0/13 23.0.0.0/12 23.32.0.0/11 23.192.0.0/11 95.100.0.0/15 104.64.0.0/10 184.24.0.0/13 2405:9600::/32
  2600:1400::/24 2a02:26f0::/32`,
  // https://cloud.google.com/load-balancing/docs/firewall-rules
  '35.191.0.0/16 130.211.0.0/22',
  // Sucuri's firewall.
  '66.248.200.0/22 185.93.228.0/22 192.88.134.0/23',
].flatMap((ranges) => ranges.split(/\s+/));
