import { parseWebUrl } from '../robots/url.ts';
import type { LoadedRobots, RobotsOptions } from './input.ts';

/** The origins that the configuration gives `robots`: several sites may serve one file. Empty if `origin` overrides them. */
export function getConfiguredOrigins(
  { source, project }: LoadedRobots,
  { origin }: RobotsOptions = {},
): string[] {
  const sites = origin === undefined ? (project?.configuredSites ?? []) : [];
  return sites
    .filter(({ robots }) => robots === source.uri)
    .flatMap((site) => parseWebUrl(site.origin ?? '')?.origin ?? []);
}
