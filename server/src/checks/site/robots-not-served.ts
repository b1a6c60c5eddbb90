import { formatCodeSpan } from '../../base/format-text.ts';
import { t } from '../../base/message.ts';
import { findFrontMatter } from '../../base/template-tags.ts';
import { getParentUri, getRelativePath } from '../../base/uri.ts';
import { getBaseName } from '../../project/file-kinds.ts';
import type { Site } from '../../project/project.ts';
import { defineCheck } from '../check.ts';
import type { CheckResult } from '../diagnostic.ts';

/** Jekyll and Eleventy publish a file with this in its front matter at the root, wherever it is. */
const ROOT_PERMALINK = /^permalink:[ \t"'/]*robots\.txt/m;

export const robotsNotServed = defineCheck({
  id: 'robots-not-served',
  meta: {
    target: 'robots-location',
    severity: 'warning',
    description: 'A robots.txt or its generator is not what the site serves as /robots.txt.',
  },
  *run({ source: { uri, text }, site, adjacentSite }) {
    const cause = adjacentSite ? describeAdjacent(uri, adjacentSite) : site && findCause(uri, site);
    if (!cause || ROOT_PERMALINK.test(text.slice(0, findFrontMatter(text)?.end ?? 0))) return;
    const { 0: firstLine = '', index: start = 0 } = /[^\s\uFEFF][^\r\n]{0,200}/.exec(text) ?? {};
    yield { span: { start, end: start + firstLine.length }, ...cause };
  },
});

type Cause = Pick<CheckResult, 'message' | 'severity'>;

function findCause(uri: string, { robots, webRoot, application }: Site): Cause | undefined {
  if (robots === uri) return application?.basePath ? describeBasePath(application.basePath) : undefined;
  const formatUri = (target: string): string =>
    formatCodeSpan(getRelativePath(application?.root ?? getParentUri(webRoot), target));
  const staticUri = `${webRoot}robots.txt`;
  const generator = application?.generators.find((candidate) => candidate.uri === uri);
  const served = application?.generators.find((candidate) => candidate.uri === robots)?.definition;
  const isTextFile = getBaseName(uri) === 'robots.txt';

  if (generator?.definition.requires && !generator.isEnabled) {
    const setting = formatCodeSpan(generator.definition.requires.setting);
    return isTextFile
      ? { message: t('This template is not used, because the configuration does not enable {0}.', setting) }
      : undefined;
  }
  // Which of several views a route renders is not known.
  if (generator ? generator.definition === served : !isTextFile) return undefined;
  if (!generator && uri !== staticUri && uri.startsWith(webRoot)) {
    return {
      message: t(
        'Crawlers never read this file: they request only `/robots.txt`, and this one is served as {0}. Move its rules to {1}. If this directory is a site of its own, add it to `sites` in robots-txt.config.json.',
        formatCodeSpan(`/${getRelativePath(webRoot, uri)}`),
        formatUri(robots ?? staticUri),
      ),
    };
  }
  if (!application || (served?.precedence === 'merge' && !generator)) return undefined;
  if (!generator && uri !== staticUri) {
    if (application.hasCustomLayout) return undefined;
    return {
      message: t(
        'Crawlers never get this file: {0} publishes only the files in {1}. Move its rules to {2}.',
        application.framework.name,
        formatUri(webRoot),
        formatUri(robots ?? staticUri),
      ),
    };
  }
  // The configuration names another file as the source of this one.
  if (robots === undefined || (!served && robots !== staticUri)) return undefined;
  if (uri === staticUri && served?.precedence === 'overwrite') {
    return {
      severity: 'information',
      message: t(
        'Each build replaces this file with the text from {0}. Make your changes there.',
        formatUri(robots),
      ),
    };
  }
  return {
    message: t(
      'Crawlers never get these rules: {0} serves the robots.txt from {1} instead. Keep only one of the two files.',
      application.framework.name,
      formatUri(robots),
    ),
  };
}

/** Only information, since some hosts, such as Read the Docs, serve the file at the root too. */
function describeBasePath(basePath: string): Cause {
  return {
    severity: 'information',
    message: t(
      'Crawlers request only `/robots.txt`, and the base path of this site puts this file at {0}. Unless the host serves it at the root too, publish its rules there.',
      formatCodeSpan(`${basePath}/robots.txt`),
    ),
  };
}

function describeAdjacent(uri: string, { webRoot }: Site): Cause {
  return {
    severity: 'information',
    message: t(
      'The pages of this site are in {0}, and this file is not. Unless a build or a route publishes it, crawlers never get it: move it there.',
      formatCodeSpan(getRelativePath(getParentUri(uri), webRoot)),
    ),
  };
}
