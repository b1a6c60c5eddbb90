import { findTemplateTags, maskTags } from '../../base/template-tags.ts';
import { createBranchCounter } from '../html/branches.ts';
import { MAX_PART_COUNT } from '../limits.ts';
import { parseApache, type ApacheFile } from './syntax/apache.ts';
import { parseHeadersFile, type HeadersFile } from './syntax/headers-file.ts';
import { parseJsonHeaders, type JsonFile } from './syntax/json.ts';
import { parseNginx, type NginxFile } from './syntax/nginx.ts';
import { parseTomlHeaders, type TomlFile } from './syntax/toml.ts';

export type ServerConfig = ApacheFile | HeadersFile | JsonFile | NginxFile | TomlFile;

const NGINX_STATEMENT = /(?:^|[;{])[ \t]*(?:add_header|more_set_headers|proxy_set_header)\s/m;

/** The file name decides the syntax. A `.conf` file, or one without a name, may be for nginx or for Apache. */
export function parseServerConfig(text: string, path: string): ServerConfig {
  if (path.endsWith('_headers')) return parseHeadersFile(text);
  if (path.endsWith('.toml')) return parseTomlHeaders(text);
  if (path.endsWith('.json')) return parseJsonHeaders(text);
  const templateTags = findTemplateTags(text).take(MAX_PART_COUNT).toArray();
  const isNginx = !/htaccess[^/\\]*$/i.test(path) && NGINX_STATEMENT.test(text);
  const config = (isNginx ? parseNginx : parseApache)(text, maskTags(text, templateTags));
  const getBranch = createBranchCounter(text, templateTags);
  for (const header of config.headers) header.isConditional = getBranch(header.start) !== 0;
  return config;
}
