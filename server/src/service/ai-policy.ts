import { formatList } from '../base/format-text.ts';
import { InputError } from '../base/input-error.ts';
import { concat, joinMessages, t, type Message } from '../base/message.ts';
import type { WithNotices } from '../base/notice.ts';
import { computeMinimalEdit, type Range } from '../base/span.ts';
import { runTaskAsync } from '../base/task.ts';
import { AI_PURPOSES, type AiPurpose } from '../catalog/purposes.ts';
import { requireVariants } from '../project/generated/load-variants.ts';
import type { SourceFile } from '../project/source-file.ts';
import { getAiCrawlers, getBlockedPurposes } from '../robots/analysis/ai-policy-block.ts';
import { planAiPolicy as planText, type AiPolicyPlan } from '../robots/analysis/ai-policy.ts';
import { rewriteFile } from './files/input-files.ts';
import { loadRobotsForEvaluation, type DocumentParams, type Input } from './input.ts';
import { summarizeVariants, type VariantSummaryRow } from './summarize-robots.ts';
import type { Workspace } from './workspace.ts';

export interface AiPolicyParams {
  readonly robots: Input;
  /** The purposes to block. An empty list removes the policy. */
  readonly block: readonly AiPurpose[];
}

export interface AiPolicyResult extends WithNotices {
  /** The whole text after the edit. */
  readonly text: string;
  /** Undefined if the policy is up to date. */
  readonly edit: { readonly range: Range; readonly newText: string } | undefined;
  readonly effect: Message;
  readonly newlyBlocked: readonly string[];
  readonly newlyAllowed: readonly string[];
  /** Crawlers of the blocked purposes that are allowed by default afterwards, as with an `Allow: /` of the user. */
  readonly stillAllowed: readonly string[];
  /** False for source code without a literal list of rules. */
  readonly isEditable: boolean;
  /** What to paste into a generator that is not editable. */
  readonly snippet: string | undefined;
}

export interface AiPolicyOption {
  readonly id: AiPurpose;
  readonly label: Message;
  readonly detail: Message;
  readonly isChosen: boolean;
}

const OPTION_TEXTS: Readonly<Record<AiPurpose, () => readonly [label: Message, consequence: Message]>> = {
  'ai-training': () => [t('Block AI training'), t('Keeps your content out of future models.')],
  'ai-search': () => [t('Block AI search'), t('AI answers stop citing and linking your pages.')],
  'user-triggered': () => [
    t('Block fetches that a user asks an assistant for'),
    t('Several of these do not obey robots.txt.'),
  ],
};

export async function listAiPolicyOptions(
  workspace: Workspace,
  { uri }: DocumentParams,
): Promise<AiPolicyOption[]> {
  const source = await workspace.readSource(uri, 'robots');
  const blocked = hasEditableLines(source)
    ? getBlockedPurposes(source.requireEditableRobotsFile().robots)
    : (await import('./script-policy.ts')).getScriptPolicyPurposes(source);
  return AI_PURPOSES.map((id) => {
    const [label, consequence] = OPTION_TEXTS[id]();
    const names = getAiCrawlers(id)
      .toSorted((a, b) => Number(b.main ?? false) - Number(a.main ?? false))
      .map(({ name }) => name);
    return {
      id,
      label,
      detail: concat`${consequence} ${formatList(names, 3)}`,
      isChosen: blocked.includes(id),
    };
  });
}

/** Writes nothing. */
export async function planAiPolicy(
  workspace: Workspace,
  { robots, block }: AiPolicyParams,
  signal?: AbortSignal,
): Promise<AiPolicyResult> {
  const { source, project, variants, ...loaded } = await loadRobotsForEvaluation(
    workspace,
    robots,
    {},
    signal,
  );
  const purposes = AI_PURPOSES.filter((purpose) => block.includes(purpose));
  const scriptPolicy = hasEditableLines(source) ? undefined : await import('./script-policy.ts');
  const plan = scriptPolicy
    ? await scriptPolicy.planScriptPolicy(source, project, purposes, signal)
    : await runTaskAsync(planText(source.requireEditableRobotsFile(), purposes), signal);
  const isEditable = plan !== undefined;
  const text = plan?.text ?? source.text;
  const edit = text === source.text ? undefined : computeMinimalEdit(source.text, text);
  const notices = [...loaded.notices];
  const plannedVariants = edit
    ? await requireVariants(project, source.withText(text), 'production', workspace.variables)
    : variants;
  const rows = summarizeVariants(plannedVariants, purposes.flatMap(getAiCrawlers), notices);
  const getNames = (isMatch: (row: VariantSummaryRow) => boolean): string[] => [
    ...new Set(rows.filter(isMatch).map(({ crawler }) => crawler)),
  ];
  const stillAllowed = getNames(({ allowedByDefault }) => allowedByDefault === true);
  const partlyAllowed = getNames(
    ({ allowedByDefault, access }) => allowedByDefault === false && access === 'partial',
  );
  return {
    text,
    edit: edit && { range: source.getRange(edit), newText: edit.text },
    effect: joinMessages([
      plan && edit ? describeEdit(plan) : t('The file stays as it is.'),
      stillAllowed.length > 0 &&
        (isEditable
          ? t(
              'Your own Allow rules override the policy for {0}. Remove them to block these crawlers.',
              formatList(stillAllowed, 2),
            )
          : scriptPolicy?.describeUneditableScript(variants, stillAllowed)),
      partlyAllowed.length > 0 &&
        t('Your own Allow rules keep some paths allowed for {0}.', formatList(partlyAllowed, 2)),
    ]),
    newlyBlocked: plan?.newlyBlocked ?? [],
    newlyAllowed: plan?.newlyAllowed ?? [],
    stillAllowed,
    isEditable,
    snippet:
      isEditable || purposes.length === 0 ? undefined : scriptPolicy?.formatPolicySnippet(source, purposes),
    notices,
  };
}

export async function applyAiPolicy(
  workspace: Workspace,
  { uri, block }: DocumentParams & Pick<AiPolicyParams, 'block'>,
  signal?: AbortSignal,
): Promise<AiPolicyResult> {
  const { text: plannedFrom } = await workspace.readSource(uri, 'robots');
  const result = await planAiPolicy(workspace, { robots: { kind: 'file', uri }, block }, signal);
  if (!result.isEditable && result.stillAllowed.length > 0) throw new InputError(result.effect);
  if (!result.edit) return result;
  await rewriteFile(
    workspace,
    { uri, kind: 'robots', project: await workspace.getProject(uri), isNamed: true },
    ({ text }) => {
      if (text !== plannedFrom)
        throw new InputError(t('The file changed in the meantime. Run the command again.'));
      return result.text;
    },
  );
  return result;
}

function hasEditableLines({ generatorKind }: SourceFile): boolean {
  return generatorKind === undefined || generatorKind === 'template';
}

function describeEdit({ newlyBlocked, newlyAllowed, disabledRules }: Omit<AiPolicyPlan, 'robots'>): Message {
  const formatCount = ({ length }: readonly string[]): Message =>
    length === 1 ? t('1 crawler') : t('{0} crawlers', length);
  return joinMessages([
    t(
      '{0} newly blocked, {1} allowed again. Search is not affected.',
      formatCount(newlyBlocked),
      formatCount(newlyAllowed),
    ),
    disabledRules.length > 0 && t('Your own rules in the policy group become comments.'),
  ]);
}
