import { formatCodeSpan } from '../../base/format-text.ts';
import { t } from '../../base/message.ts';
import { getParentUri, resolveUri } from '../../base/uri.ts';
import { appendSuggestion } from '../../base/spelling.ts';
import { defineCheck } from '../check.ts';
import type { CheckResult } from '../diagnostic.ts';

export const invalidConfig = defineCheck({
  id: 'invalid-config',
  meta: { target: 'config', severity: 'error', description: 'The configuration file has an error.' },
  async run({ source, checkIds, project }) {
    // The schema library is loaded only where there is a configuration.
    const { parseConfig } = await import('../../project/parse-config.ts');
    const { errors, checks, sites } = parseConfig(source.text);
    const results: CheckResult[] = [...errors];
    for (const { id } of checks.filter((check) => !checkIds.includes(check.id.value))) {
      results.push({
        span: id,
        message: appendSuggestion(t('There is no check {0}.', formatCodeSpan(id.value)), id.value, checkIds),
      });
    }
    const robotsPaths = new Set(sites.map(({ robots }) => robots));
    for (const path of sites.flatMap(({ robots, webRoot }) => (webRoot ? [robots, webRoot] : [robots]))) {
      if (await project.environment.host.files.stat(resolveUri(getParentUri(source.uri), path.value)))
        continue;
      // A web root may only exist after a build.
      const severity = robotsPaths.has(path) ? 'error' : 'warning';
      results.push({ span: path, severity, message: t('{0} does not exist.', formatCodeSpan(path.value)) });
    }
    return results;
  },
});
