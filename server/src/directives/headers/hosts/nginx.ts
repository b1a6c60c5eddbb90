import { getOrCreate } from '../../../base/collections.ts';
import { t } from '../../../base/message.ts';
import { markUncertain, mergeAlternatives, type AppliedTag } from '../../indexability.ts';
import { getEffectiveHeaders, type NginxBlock, type NginxFile } from '../syntax/nginx.ts';
import {
  assertRuleCount,
  createConditionUncertainty,
  createRegexTest,
  getAppliedTags,
  toSymbolicPath,
  type HeaderRequest,
  type HostModel,
  type Match,
} from './host-model.ts';
import { createServerNameMatcher } from './server-names.ts';

interface Location {
  readonly block: NginxBlock;
  readonly modifier: string;
  readonly pattern: string;
  /** Only for a regular expression. */
  readonly test: ((path: string) => Match) | undefined;
}

/** @throws InputError past the limit on rules. */
export function createNginxModel({ blocks }: NginxFile): HostModel {
  const locations = blocks.filter(({ name }) => name === 'location');
  const serverBlocks = blocks.filter(({ name, parent }) => name === 'server' && parent?.name !== 'upstream');
  assertRuleCount(locations.length + serverBlocks.length);
  const locationsByParent = Map.groupBy(locations.map(parseLocation), ({ block }) => block.parent);
  // A file without `server` is included by another. A server with `return` only redirects.
  const servers = (serverBlocks.length > 0 ? serverBlocks : [blocks[0]])
    .filter(({ statements }) => !statements.has('return'))
    .map((block) => ({
      block,
      match: createServerNameMatcher(
        block.statements
          .get('server_name')
          ?.words.slice(1)
          .map(({ text }) => text) ?? [],
      ),
    }));
  const tagsByBlock = new Map<NginxBlock, readonly AppliedTag[]>();

  const getTagsBelow = (parent: NginxBlock, path: string): readonly AppliedTag[] => {
    const { location, match } = selectLocation(locationsByParent, parent, path);
    const getOwnTags = (): readonly AppliedTag[] =>
      getOrCreate(tagsByBlock, parent, () => getBlockTags(parent));
    if (!location) return getOwnTags();
    if (match === true) return getTagsBelow(location.block, path);
    const candidates = locationsByParent.get(parent)?.map(({ block }) => getTagsBelow(block, path)) ?? [];
    return mergeAlternatives([getOwnTags(), ...candidates], match);
  };
  const getServerTags = (
    server: NginxBlock,
    { decodedPath, filePath }: HeaderRequest,
  ): readonly AppliedTag[] =>
    mergeAlternatives(
      [...new Set([decodedPath, filePath])].map((path) => getTagsBelow(server, path)),
      t('it depends on the location to which nginx redirects internally'),
    );

  return {
    symbolicPaths: [...locationsByParent.values()]
      .flat()
      .filter(({ block, pattern, test }) => !test && pattern.startsWith('/') && block.headers.length > 0)
      .map(({ modifier, pattern }) => toSymbolicPath(modifier === '=' ? pattern : `${pattern}*`)),
    getTags(request) {
      const matches = servers.map(({ block, match }) => ({ block, match: match(request) }));
      const named = matches.filter(({ match }) => match === true);
      if (named.length > 0)
        return mergeAlternatives(
          named.map(({ block }) => getServerTags(block, request)),
          t('several `server` blocks have the name of this site'),
        );
      return matches.flatMap(({ block, match }) =>
        typeof match === 'boolean' ? [] : markUncertain(getServerTags(block, request), match),
      );
    },
  };
}

function parseLocation(block: NginxBlock): Location {
  const [, modifier = '', pattern = ''] = /^(=|\^~|~\*?)? ?(.*)$/s.exec(block.parameters.join(' ')) ?? [];
  const test = modifier.startsWith('~') ? createRegexTest(pattern, modifier === '~*') : undefined;
  return { block, modifier, pattern, test };
}

interface Selection {
  readonly location: Location | undefined;
  readonly match: Exclude<Match, false>;
  /** An exact match or a regular expression, at any depth, ends the search in the enclosing blocks too. */
  readonly isFinal: boolean;
}

/** An exact match, else `^~` if it is the longest prefix, else the first regular expression, else the longest prefix. */
function selectLocation(
  locationsByParent: ReadonlyMap<NginxBlock | undefined, readonly Location[]>,
  parent: NginxBlock,
  path: string,
): Selection {
  const locations = locationsByParent.get(parent) ?? [];
  let longest: Location | undefined;
  for (const location of locations) {
    const { modifier, pattern, test } = location;
    if (modifier === '=' && pattern === path) return { location, match: true, isFinal: true };
    if (
      !test &&
      modifier !== '=' &&
      path.startsWith(pattern) &&
      pattern.length > (longest?.pattern.length ?? 0)
    )
      longest = location;
  }
  const nested = longest && selectLocation(locationsByParent, longest.block, path);
  if (nested?.isFinal) return { ...nested, location: longest };
  for (const location of longest?.modifier === '^~' ? [] : locations) {
    const match = location.test?.(path) ?? false;
    if (match !== false) return { location, match, isFinal: true };
  }
  return { location: longest, match: true, isFinal: false };
}

function getBlockTags(block: NginxBlock): readonly AppliedTag[] {
  const conditionals = block.children.filter(({ name }) => name === 'if');
  const alternatives = [block, ...conditionals.filter(({ statements }) => !statements.has('return'))].map(
    (candidate) =>
      getAppliedTags([...getEffectiveHeaders(candidate), ...getModuleHeaders(candidate).slice(-1)]),
  );
  const tags = mergeAlternatives(alternatives, createConditionUncertainty('if'));
  // An included file may have an `add_header`, which would discard the inherited ones.
  const mayDiscard =
    block.name === 'location' && block.statements.has('include') && block.headers.length === 0;
  return mayDiscard ? markUncertain(tags, createConditionUncertainty('include')) : tags;
}

function getModuleHeaders(block: NginxBlock | undefined): NginxBlock['moduleHeaders'] {
  return block ? [...getModuleHeaders(block.parent), ...block.moduleHeaders] : [];
}
