import type { Diagnostic } from '../diagnostic.ts';
import { blockedAssets } from '../robots/semantic/blocked-assets.ts';
import { siteClosed } from '../robots/semantic/site-closed.ts';
import { blockedResource } from '../site/blocked-resource.ts';
import { hiddenNoindex } from '../site/hidden-noindex.ts';

/**
 * Keeps one finding for one cause. Where real pages show that a rule blocks their resources, the guess from the rule's
 * path adds nothing. Nor does a hidden noindex, where the rule is reported for blocking the site.
 */
export function mergeSiteDiagnostics(
  local: readonly Diagnostic[],
  inSite: readonly Diagnostic[],
): Diagnostic[] {
  const provenOffsets = new Set(
    inSite.filter(({ code }) => code === blockedResource.id).map(({ span }) => span.start),
  );
  const blockOffsets = new Set(
    local
      .filter(({ code, severity }) => code === siteClosed.id && severity === 'error')
      .map(({ span }) => span.start),
  );
  return local
    .filter(({ code, span }) => code !== blockedAssets.id || !provenOffsets.has(span.start))
    .concat(inSite.filter(({ code, span }) => code !== hiddenNoindex.id || !blockOffsets.has(span.start)));
}
