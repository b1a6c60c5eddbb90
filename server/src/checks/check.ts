import type { AuditCheckContext } from './audit/audit-check.ts';
import type { SiteData } from '../project/site/site-data.ts';
import type { CheckResult, Diagnostic, Severity } from './diagnostic.ts';
import type { DirectiveCheckContext, PageCheckContext } from './page/page-check.ts';
import type {
  ConfigCheckContext,
  SavedTestsCheckContext,
  SourceCheckContext,
} from './project/project-check.ts';
import type {
  FileCheckContext,
  LineCheckContext,
  LineSelector,
  RulesCheckContext,
} from './robots/robots-check.ts';
import type { RobotsLocationContext, SiteCheckResult } from './site/site-check.ts';
import type { SitemapCheckContext, SitemapLinksContext } from './sitemap/sitemap-check.ts';
import type { VariantCheckContext } from './generated/variant-check.ts';

type Results = Iterable<CheckResult>;

/** What a check can run on, with the signature of its `run`. */
interface Signatures {
  source: (context: SourceCheckContext) => Results;
  'robots-file': (context: FileCheckContext) => Results;
  line: (context: LineCheckContext) => CheckResult | undefined;
  rules: (context: RulesCheckContext) => Results;
  variant: (context: VariantCheckContext) => Results;
  page: (context: PageCheckContext) => Results;
  directive: (context: DirectiveCheckContext) => CheckResult | undefined;
  site: (site: SiteData) => Iterable<SiteCheckResult>;
  'robots-location': (context: RobotsLocationContext) => Results;
  sitemap: (context: SitemapCheckContext) => Results;
  'sitemap-links': (context: SitemapLinksContext) => Results;
  audit: (context: AuditCheckContext) => Iterable<SiteCheckResult>;
  'saved-tests': (context: SavedTestsCheckContext) => Results;
  config: (context: ConfigCheckContext) => Promise<Results>;
}

export type CheckTarget = keyof Signatures;

export interface CheckMeta<Target extends CheckTarget = CheckTarget> {
  readonly target: Target;
  /** Applies to each result that has no severity of its own. */
  readonly severity: Severity;
  /** One English sentence, for docs/checks.md, the configuration schema and SARIF. */
  readonly description: string;
}

export interface Check<Target extends CheckTarget> {
  /** Public: users write it in ignore comments and in the configuration. */
  readonly id: string;
  readonly meta: CheckMeta<Target> & (Target extends 'line' ? LineSelector : unknown);
  readonly run: Signatures[Target];
}

export type AnyCheck = { [Target in CheckTarget]: Check<Target> }[CheckTarget];

/** Infers the context of `run` from `meta.target`. */
export function defineCheck<Target extends CheckTarget>(check: Check<Target>): Check<Target> {
  return check;
}

interface CheckIdentity {
  readonly id: string;
  readonly meta: CheckMeta;
}

/** Lists the properties, because spreading objects of many shapes is slow. */
export function createDiagnostic(
  { span, source, severity, message, fixes, related, tag, isUnread }: CheckResult,
  { id, meta }: CheckIdentity,
): Diagnostic {
  return {
    code: id,
    span,
    source,
    severity: severity ?? meta.severity,
    message,
    fixes,
    related,
    tag,
    isUnread,
  };
}

export function runChecks<Context>(
  checks: readonly (CheckIdentity & { readonly run: (context: Context) => Results })[],
  context: Context,
): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  for (const check of checks) {
    for (const result of check.run(context)) diagnostics.push(createDiagnostic(result, check));
  }
  return diagnostics;
}
