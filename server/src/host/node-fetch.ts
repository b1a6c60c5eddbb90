import { InputError } from '../base/input-error.ts';
import { t } from '../base/message.ts';
import type { Fetch } from '../project/host.ts';

const PROXY_VARIABLES = ['HTTPS_PROXY', 'https_proxy', 'HTTP_PROXY', 'http_proxy'];

/** Follows the proxy variables of `env`. The HTTP modules are loaded at the first request. */
export function createNodeFetch(env: NodeJS.ProcessEnv): Fetch {
  let transport: Promise<Fetch> | undefined;
  return async (request, signal) => (await (transport ??= loadTransport(env)))(request, signal);
}

async function loadTransport(env: NodeJS.ProcessEnv): Promise<Fetch> {
  const proxies = PROXY_VARIABLES.flatMap((name) =>
    env[name] ? [[name, normalizeProxyUrl(name, env[name])] as const] : [],
  );
  if (proxies.length > 0)
    (await import('node:http')).setGlobalProxyFromEnv({ ...env, ...Object.fromEntries(proxies) });
  return (await import('../../../common/host/node-request.ts')).fetchInNode;
}

/** As curl does, it reads `host:port` as an HTTP proxy. The error omits `value`, which may hold a password. */
function normalizeProxyUrl(name: string, value: string): string {
  const url = value.includes('://') ? value : `http://${value}`;
  if (/^https?:/i.test(url) && URL.canParse(url)) return url;
  throw new InputError(t('{0} must be a URL such as `http://proxy.example.com:8080`.', name));
}
