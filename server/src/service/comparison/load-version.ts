import { rethrowUnlessInputError } from '../../base/input-error.ts';
import { t } from '../../base/message.ts';
import { createUnreadNotice } from '../../base/notice.ts';
import { loadEditedVariants } from '../../project/generated/load-edited-variants.ts';
import type { VariantScope } from '../../project/generated/load-variants.ts';
import { evaluateRobots, type EvaluatedRobots, type LoadedRobots } from '../input.ts';
import type { Workspace } from '../workspace.ts';

/** These resolve imports or give the URL of the site, and hold no rules. */
const CONFIG_FILE = /\/(?:package|[jt]sconfig[^/]*)\.json$|\.config\.\w+$/;

/** Evaluates `text` as another version of `current`, such as that of a commit. An import that `importedTexts` lacks is read as it is now. */
export async function evaluateVersion(
  workspace: Workspace,
  current: LoadedRobots,
  text: string,
  scope?: VariantScope,
  importedTexts: Readonly<Record<string, string>> = {},
): Promise<EvaluatedRobots> {
  const version = await evaluateRobots(
    workspace,
    { ...current, source: current.source.withText(text), notices: [] },
    scope,
  );
  const [first, ...others] =
    Object.keys(importedTexts).length > 0
      ? await loadEditedVariants(current.project, version.source, ({ uri }) => importedTexts[uri])
      : [];
  const variants = first ? ([first, ...others] as const) : version.variants;
  const notices = variants[0].dependencyUris
    .filter((uri) => !CONFIG_FILE.test(uri) && !(uri in importedTexts))
    .map((uri) =>
      createUnreadNotice(
        t(
          'The other version was evaluated with the current text of this file, so changes in it are not shown.',
        ),
        uri,
      ),
    );
  return { ...version, variants, notices: [...version.notices, ...notices] };
}

/** Source code without a telling name, as from `git show`, is taken as a version of the generator `other`. */
export async function evaluateComparedInput(
  workspace: Workspace,
  input: LoadedRobots,
  other: LoadedRobots,
): Promise<EvaluatedRobots> {
  try {
    return await evaluateRobots(workspace, input, 'all');
  } catch (error) {
    const cause = rethrowUnlessInputError(error);
    const isVersion =
      !input.source.generatorKind &&
      other.source.generatorKind &&
      other.source.withText(input.source.text).generatorKind;
    if (!isVersion) throw cause;
    return evaluateVersion(workspace, other, input.source.text, 'all');
  }
}
