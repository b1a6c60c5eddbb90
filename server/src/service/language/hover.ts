import type { Hover, Position } from 'vscode-languageserver-types';
import { concat } from '../../base/message.ts';
import { containsOffset } from '../../base/span.ts';
import { formatCodeSpan } from '../../base/format-text.ts';
import { findLineAtOffset, getNameSpan } from '../../robots/syntax/lines.ts';
import { findPage } from '../../project/page-source.ts';
import { getSavedTests, testFields } from '../../project/saved-tests/parse-tests.ts';
import type { Project } from '../../project/project.ts';
import type { SourceFile } from '../../project/source-file.ts';
import type { ClientFeatures } from './client-features.ts';
import { hoverGenerator } from './generator-features.ts';
import { findPageHover } from './hover-page.ts';
import { findRobotsHover, type Explanation } from './hover-robots.ts';

export async function getHover(
  source: SourceFile,
  position: Position,
  project: Project | undefined,
  features: ClientFeatures,
  now: number,
): Promise<Hover | null> {
  const offset = source.getOffset(position);
  const explanation = findExplanation(source, offset, now) ?? (await hoverGenerator(source, offset, project));
  return explanation
    ? {
        contents: features.createHoverContent(explanation.markdown),
        range: source.getRange(explanation.span),
      }
    : null;
}

function findExplanation(source: SourceFile, offset: number, now: number): Explanation | undefined {
  if (source.kind === 'robots') return findRobotsHover(source.robotsFile, offset);
  if (source.kind === 'tests') {
    const line = findLineAtOffset(getSavedTests(source).lines, offset);
    const meaning =
      line && containsOffset(getNameSpan(line), offset) ? testFields.get(line.name.toLowerCase()) : undefined;
    return (
      line &&
      meaning && { span: getNameSpan(line), markdown: concat`**${formatCodeSpan(line.name)}** ${meaning()}` }
    );
  }
  const page = findPage(source);
  return page && findPageHover(page, offset, now);
}
