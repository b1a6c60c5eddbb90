import { t } from '../../../base/message.ts';
import { createRegexTest, matchHostName, type Matcher } from './host-model.ts';
import { escapeRegex } from './regex.ts';

/** These say nothing about the public name of a server: defaults, addresses and template variables. */
const UNSPECIFIC_NAME = /^[^.]*$|^[\d.]+$|[${}<]/;

/** Whether a server block or virtual host with `names` serves a request. */
export function createServerNameMatcher(names: readonly string[]): Matcher {
  const uncertainty = t('no server name shows that this configuration is for this site');
  const specificNames = names.filter((name) => name.startsWith('~') || !UNSPECIFIC_NAME.test(name));
  const [firstName] = specificNames;
  if (firstName === undefined) return ({ isOnlyServer }) => isOnlyServer === true || uncertainty;
  const test = createRegexTest(specificNames.map(toRegexSource).join('|'), true, firstName);
  return (request) =>
    matchHostName(
      request,
      firstName,
      (name) => test(name) || (specificNames.length < names.length && uncertainty),
    );
}

function toRegexSource(name: string): string {
  if (name.startsWith('~')) return name.slice(1);
  const source = name
    .replace(/^https?:\/\/|:\d+$/g, '')
    .split('*')
    .map(escapeRegex)
    .join('.*');
  // nginx reads `.example.com` as the domain and its subdomains.
  return `^${source.replace(/^\\\./, String.raw`(?:.*\.)?`)}$`;
}
