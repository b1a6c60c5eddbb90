import { rethrowUnlessInputError } from '../../base/input-error.ts';
import { t } from '../../base/message.ts';
import { isUnsetCondition } from '../conditions.ts';
import type { GeneratorContext } from '../context.ts';
import { createHole, createMappedText, type Segment } from '../mapped-text.ts';
import { getFileName } from '../script/parse.ts';
import { ScriptSession, getFileSite, type Script } from '../script/script.ts';
import { ThrownValue } from '../script/signals.ts';
import { UNCONDITIONAL, enumerateVariants, type Variant } from '../variants.ts';
import { loadAstroEndpoint, loadAstroIntegration } from './astro.ts';
import type { Framework, LoadFramework } from './framework.ts';
import { loadGatsby } from './gatsby.ts';
import { loadNextSitemap } from './next-sitemap.ts';
import { loadNextMetadata, loadNextRoute } from './next.ts';
import { loadNuxt } from './nuxt.ts';
import { loadRemix } from './remix.ts';
import { loadSvelteKit } from './sveltekit.ts';

const FRAMEWORKS = {
  'next-metadata': loadNextMetadata,
  'next-route': loadNextRoute,
  'next-sitemap': loadNextSitemap,
  'astro-endpoint': loadAstroEndpoint,
  'astro-robots-txt': loadAstroIntegration,
  sveltekit: loadSvelteKit,
  remix: loadRemix,
  nuxt: loadNuxt,
  gatsby: loadGatsby,
} satisfies Record<string, LoadFramework>;

export type ScriptGeneratorId = keyof typeof FRAMEWORKS;

/**
 * Evaluates `context.source` without running it. Resolves to no variant if it yields no robots.txt, and to one variant
 * that is a single hole if it has a syntax error or exceeds a limit.
 */
export async function evaluateScriptGenerator(
  id: ScriptGeneratorId,
  context: GeneratorContext,
): Promise<Variant[]> {
  try {
    const framework = await FRAMEWORKS[id](context);
    const session = new ScriptSession(context, framework.platform);
    const ignoredFailures: Segment[] = [];
    const variants = await enumerateVariants(context.environment, (oracle) =>
      session.run(oracle, (script) => renderVariant(framework, script, ignoredFailures)),
    );
    if (variants.some((variant) => variant.mayBeProduction) || ignoredFailures.length === 0) return variants;
    return [{ ...UNCONDITIONAL, ...createMappedText(ignoredFailures.slice(0, 1)) }, ...variants];
  } catch (error) {
    const hole = createHole(
      getFileName(context.source),
      getFileSite(context.source),
      rethrowUnlessInputError(error).userMessage,
    );
    return [{ ...UNCONDITIONAL, ...createMappedText([hole]) }];
  }
}

function renderVariant(
  framework: Framework,
  script: Script,
  ignoredFailures: Segment[],
): readonly Segment[] | undefined {
  try {
    const text = framework.render(script);
    if (text) script.consumeSteps(2 * text.segmentCount + text.length / 16);
    return text?.segments;
  } catch (error) {
    if (!(error instanceof ThrownValue)) throw error;
    const { hole } = script.createUnknown(error.site, t('The code throws an exception here.'));
    // A guard against a missing variable or a failed request describes an outage, and not another robots.txt.
    const condition = script.state.oracle.conditions.at(-1);
    const isOutage =
      condition && (condition.name.endsWith(' throws') ? !condition.isMatch : isUnsetCondition(condition));
    if (!isOutage) return [hole];
    ignoredFailures.push(hole);
    return undefined;
  }
}
