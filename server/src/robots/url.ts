import { InputError } from '../base/input-error.ts';
import { formatCodeSpan } from '../base/format-text.ts';
import { t } from '../base/message.ts';
import { upperCaseEscapes } from './matching/pattern.ts';

export interface RequestTarget {
  /** Path and query, encoded as a crawler would request them. */
  readonly path: string;
  /** With the port, if the input had a host. */
  readonly host: string | undefined;
}

export const MAX_URL_LENGTH = 65_536;

/** Most URLs need no encoding and no resolving, and skipping the URL parser for them saves most of a verdict's time. */
const PLAIN_URL =
  /^(?:https?:\/\/[a-z\d.-]*[a-z](?=\/)|(?=\/(?!\/)))(?:\/(?!\.|%2E)[\w!$&()*+,.:;=?@~-]*(?:%[\dA-F]{2}[\w!$&()*+,.:;=?@~-]*)*)+$/;

/** None of these is a top-level domain. */
const FILE_EXTENSION =
  /\.(?:php\d?|[ps]?html?|as[phm]x?|jsp|cfm|cgi|fcgi|action|nsf|dll|exe|svc|js|json|xml|pdf|txt|old|bak)$/i;

const PLACEHOLDER_ORIGIN = 'https://example.com';

/** Takes an absolute URL, `example.com/a`, `/a` or `a/b`. Throws an InputError for anything else. */
export function parseUrl(input: string, siteHost?: string): RequestTarget {
  if (input.length > MAX_URL_LENGTH) {
    throw new InputError(
      t('The URL has {1} characters, which is longer than the limit of {0}.', MAX_URL_LENGTH, input.length),
    );
  }
  const plain = parsePlainUrl(input);
  if (plain) return plain;

  const text = unwrap(input.trim());
  if (text === '') throw new InputError(t('The URL is empty.'));
  if (/^(?:https?|ftp):/i.test(text)) return parseAbsolute(text, input);
  const withoutSlashes = text.replace(/^\/\//, '');
  if (startsWithHost(withoutSlashes, siteHost)) return parseAbsolute(`https://${withoutSlashes}`, input);
  if (/^(?:[a-z][a-z\d+.-]*:|:\/\/|https?;?\/\/)/i.test(text)) {
    throw new InputError(
      t('{0} is not a web address. Start it with `https://`, or with `/` for a path.', formatCodeSpan(input)),
    );
  }
  return { path: encodePath(text.startsWith('/') ? text : `/${text}`), host: undefined };
}

/** Undefined unless `text` is an absolute URL or a path that the URL parser would not change. */
export function parsePlainUrl(text: string): RequestTarget | undefined {
  if (!PLAIN_URL.test(text)) return undefined;
  if (text.startsWith('/')) return { path: text, host: undefined };
  const hostStart = text.indexOf('/') + 2;
  const pathStart = text.indexOf('/', hostStart);
  return { path: text.slice(pathStart), host: text.slice(hostStart, pathStart) };
}

/** What a crawler requests for a path that starts with `/`. */
export function encodePath(path: string): string {
  return PLAIN_URL.test(path) ? path : getRequestPath(new URL(PLACEHOLDER_ORIGIN + path));
}

/** Unlike `pathname + search`, this keeps a final `?`, which rules can match. */
export function getRequestPath(url: URL): string {
  const [address = ''] = url.href.split('#', 1);
  return upperCaseEscapes(url.pathname + (url.search || (address.endsWith('?') ? '?' : '')));
}

/** A full http(s) URL, or undefined. */
export function parseWebUrl(text: string): URL | undefined {
  return /^https?:\/\/[^/]/i.test(text) ? (URL.parse(text) ?? undefined) : undefined;
}

/** `report.pdf`, `index.php/a` and `v1.2/a` are paths; `www.example.com`, `localhost:3000` and `example.com/a` start with a host. */
export function startsWithHost(text: string, siteHost?: string): boolean {
  const [head = ''] = text.split(/[/?#]/, 1);
  const isDomain = /^(?:[^.\s]+\.)+\p{L}[^.\s]+$|^\d+(?:\.\d+){3}$/u.test(head) && !FILE_EXTENSION.test(head);
  return (
    /^www\.|:\d+$/i.test(head) || head.toLowerCase() === siteHost || (isDomain && text[head.length] === '/')
  );
}

/** Mail programs and spreadsheets put quotes or angle brackets around a URL. */
function unwrap(text: string): string {
  return /^(?:".*"|'.*'|<.*>|“.*”)$/s.test(text) ? text.slice(1, -1).trim() : text;
}

function parseAbsolute(text: string, input: string): RequestTarget {
  if (!URL.canParse(text)) {
    throw new InputError(t('{0} is not a usable URL: its host or port is not valid.', formatCodeSpan(input)));
  }
  const url = new URL(text);
  return { path: getRequestPath(url), host: url.host };
}
