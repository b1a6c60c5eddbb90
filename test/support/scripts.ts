import { toEnglish } from '../../server/src/base/message.ts';
import { GeneratorContext } from '../../server/src/generators/context.ts';
import { evaluateScriptGenerator } from '../../server/src/generators/frameworks/index.ts';

export const ROOT_URI = 'file:///project/';

/** A context whose generator is the first of `files`. */
export function createGeneratorContext(files, { variables = {}, scope = 'production' } = {}) {
  const sources = new Map(
    Object.entries(files).map(([path, text]) => [ROOT_URI + path, { uri: ROOT_URI + path, text }]),
  );
  const [source] = sources.values();
  const list = async (directoryUri) => [
    ...new Set(
      sources
        .keys()
        .filter((uri) => uri.startsWith(directoryUri))
        .map((uri) => directoryUri + /^[^/]+\/?/.exec(uri.slice(directoryUri.length))[0]),
    ),
  ];
  return new GeneratorContext(source, { variables, scope }, ROOT_URI, async (uri) => sources.get(uri), list);
}

export function evaluateFiles(id, files, environment?) {
  return evaluateScriptGenerator(id, createGeneratorContext(files, environment));
}

/** The text of each variant, by label. */
export async function renderFiles(id, files, environment?) {
  const variants = await evaluateFiles(id, files, environment);
  return Object.fromEntries(variants.map(({ label, text }) => [label, text]));
}

/** A route handler whose body is `statements`, which return the text. */
export function createHandler(statements, imports = '') {
  return `${imports}\nasync function main() {\n${statements}\n}\nexport const GET = async () => new Response(await main());\n`;
}

export function getHoleReasons(variant) {
  return variant.segments.filter(({ kind }) => kind === 'hole').map(({ reason }) => toEnglish(reason));
}
