import { toEnglish } from '../../base/message.ts';
import { normalizeUri } from '../../base/uri.ts';
import { createMappedText, findGeneratedOffsets } from '../../generators/mapped-text.ts';
import { loadEditedVariants } from '../../project/generated/load-edited-variants.ts';
import { findDependentGenerators, loadVariants } from '../../project/generated/load-variants.ts';
import { RobotsVariant } from '../../project/generated/robots-variant.ts';
import type { Project } from '../../project/project.ts';
import type { SourceFile } from '../../project/source-file.ts';
import type { Workspace } from '../workspace.ts';
import { completeRobots } from './complete-robots.ts';
import { findRobotsHover, type Explanation } from './hover-robots.ts';
import type { Suggestions } from './suggestion.ts';

/** Inserted at the cursor to find where it ends up in the output, which an empty string would not show. */
const PROBE = 'zq';

/** `source` itself if it is a generator, else the generators that import it. */
async function findGenerators(source: SourceFile, project: Project | undefined): Promise<SourceFile[]> {
  if (source.generatorKind) return [source];
  if (!project) return [];
  const uris = await findDependentGenerators(project, source.uri);
  const results = await Promise.allSettled(uris.map((uri) => project.readSource(uri)));
  // A generator that was deleted since its last evaluation has nothing to explain.
  return results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
}

export async function isGeneratorDependency(workspace: Workspace, uri: string): Promise<boolean> {
  const project = await workspace.findProject(uri);
  return project !== undefined && (await findDependentGenerators(project, normalizeUri(uri))).length > 0;
}

/** Explains the part of a generated robots.txt that the string literal at `offset` yields. */
export async function hoverGenerator(
  source: SourceFile,
  offset: number,
  project: Project | undefined,
): Promise<Explanation | undefined> {
  for (const generator of await findGenerators(source, project)) {
    for (const variant of await loadVariants(project, generator, 'all')) {
      const [generatedOffset] = variant.generated
        ? findGeneratedOffsets(variant.generated, source.uri, offset)
        : [];
      const explanation =
        generatedOffset === undefined ? undefined : findRobotsHover(variant.robotsFile, generatedOffset);
      if (!explanation) continue;
      // The value may be joined from several literals, and only the one at `offset` is highlighted.
      const span = variant.getSourceSpan(explanation.span);
      const isAtOffset = span.uri === source.uri && span.start <= offset && offset <= span.end;
      return { ...explanation, span: isAtOffset ? span : { start: offset, end: offset } };
    }
  }
  return undefined;
}

/** Completes a field's value inside the string literal that yields it. */
export async function completeGenerator(
  source: SourceFile,
  offset: number,
  project: Project | undefined,
): Promise<Suggestions | undefined> {
  const probedText = source.text.slice(0, offset) + PROBE + source.text.slice(offset);
  for (const generator of await findGenerators(source, project)) {
    const variants = await loadEditedVariants(project, generator, ({ uri }) =>
      uri === source.uri ? probedText : undefined,
    );
    for (const { generated } of variants) {
      const literal = generated?.segments.find(
        ({ kind, source: { uri, start, end } }) =>
          kind === 'literal' && uri === source.uri && start <= offset && offset + PROBE.length <= end,
      );
      if (!generated || !literal) continue;
      const index = offset - literal.source.start;
      const text = literal.text.slice(0, index) + literal.text.slice(index + PROBE.length);
      const mapped = createMappedText(
        generated.segments.map((segment) => (segment === literal ? { ...literal, text } : segment)),
      );
      const variant = new RobotsVariant(generator, { ...generated, ...mapped });
      const suggestions = await completeRobots(variant, literal.start + index, project);
      if (!suggestions || suggestions.isFieldName) continue;
      const [start, end] = [suggestions.span.start - literal.start, suggestions.span.end - literal.start];
      if (start < 0 || end > text.length) continue;
      return {
        span: { start: literal.source.start + start, end: literal.source.start + end },
        // Text that would need escaping in a literal is left out.
        items: suggestions.items.filter(
          (item) =>
            item.isTypedValue ?? !(item.isSnippet ?? /['"`\\]|\$\{/.test(item.text ?? toEnglish(item.label))),
        ),
      };
    }
  }
  return undefined;
}
