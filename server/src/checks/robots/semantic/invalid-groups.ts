import { dialects } from '../../../robots/matching/dialects.ts';
import type { Group } from '../../../robots/syntax/groups.ts';
import {
  findSimilarField,
  isIntendedAgentLine,
  parseMalformedDirective,
} from '../../../robots/syntax/error-recovery.ts';
import { hasContent, type Line } from '../../../robots/syntax/lines.ts';
import type { RulesCheckContext } from '../robots-check.ts';

/**
 * Matches the dead rules that may take effect once an error in their group is fixed: all of them if a User-agent
 * line is malformed, and the opposite rules if an Allow or Disallow line is.
 */
export function createInvalidGroupPredicate({
  robots,
  file,
  invalidLines,
}: RulesCheckContext): (line: Line) => boolean {
  const view = robots.getView(dialects.rfc9309);
  const lostAgent = new Set<Group | undefined>();
  const lostAllow = new Set<Group | undefined>();
  const lostDisallow = new Set<Group | undefined>();
  for (const line of robots.lines) {
    if (line.field ? !invalidLines.has(line) : !hasContent(line)) continue;
    const content = file.getLineContent(line);
    const intended = line.field ?? findSimilarField(line.name) ?? parseMalformedDirective(content)?.field;
    if (intended === 'disallow') lostDisallow.add(view.findGroup(line));
    else if (intended === 'allow') lostAllow.add(view.findGroup(line));
    else if (isIntendedAgentLine(line, content)) lostAgent.add(view.findGroup(line));
  }
  return (line) => {
    const group = view.findGroup(line);
    return (
      lostAgent.has(group) ||
      (line.field === 'allow' && lostDisallow.has(group)) ||
      (line.field === 'disallow' && lostAllow.has(group))
    );
  };
}
