import * as fc from 'fast-check';

export const VARIABLE_VALUES = [undefined, '', 'on', 'a/b'];

const STRINGS = [
  `''`,
  `'/a'`,
  `"/Admin/"`,
  `'a,b'`,
  `' x \\n y '`,
  `'on'`,
  `'$&'`,
  `'\\u00e9\\x41\\u{1F600}'`,
  '`l1\r\n  l2\\\n`',
  `'10'`,
];
const REGEXPS = String.raw`/\/$/ /^\/+/ /\s+/g /^\s+/gm /a/gi /(a|b)(.)?/g /[^a-z]/ /x*/g /$/gm /\bl/`.split(
  ' ',
);

/** A template literal tag: the arbitrary that fills each gap with code from its arbitrary. */
function composeCode(strings, ...parts) {
  return fc.tuple(...parts).map((values) => String.raw({ raw: strings }, ...values));
}

const pick = (...values) => fc.constantFrom(...values);

/**
 * Function bodies over the variables `s` (a string), `n`, `list`, `other` and `object`, which return a string.
 * @param extraStrings Further string expressions.
 * @param extraStatements Further statements.
 */
export function createProgramArbitrary(extraStrings = [], extraStatements = []) {
  const { statement, string } = fc.letrec((tie) => {
    const [string, number, boolean, array, any, statement] = 'string number boolean array any statement'
      .split(' ')
      .map(tie);
    const oneOf = (...options) => fc.oneof({ maxDepth: 3, depthIdentifier: 'expression' }, ...options);
    const variable = pick('list', 'other', 'object.items');
    const regExp = pick(...REGEXPS);
    return {
      string: oneOf(
        pick(...STRINGS, 's', 'object.name', ...extraStrings),
        composeCode`\`<\${${any}}|\${${any}}>\``,
        composeCode`(${string} + ${any})`,
        composeCode`(${boolean} ? ${string} : ${string})`,
        composeCode`(${string} || ${string})`,
        composeCode`${string}.${pick('trim', 'trimStart', 'trimEnd', 'toLowerCase', 'toUpperCase', 'toString')}()`,
        composeCode`${string}.${pick('slice', 'substring')}(${number}, ${fc.oneof(number, pick('undefined'))})`,
        composeCode`${string}.${pick('replace', 'replaceAll')}(${fc.oneof(string, regExp)}, ${fc.oneof(string, pick(`'[$&$$]'`, `'$1'`, '(m) => m + m'))})`,
        composeCode`${string}.charAt(${number})`,
        composeCode`${string}.${pick('padStart', 'padEnd')}(${number} + 3, ${string})`,
        composeCode`String(${string}.match(${regExp}))`,
        composeCode`${string}.repeat(2).concat(${any})`,
        composeCode`${array}.join(${fc.oneof(string, pick(''))})`,
        composeCode`${array}.reduce((total, item, index) => total + index + item, ${string})`,
        composeCode`(typeof ${any})`,
        composeCode`${pick('String', 'encodeURI', 'encodeURIComponent')}(${any})`,
        composeCode`new URL(${string}, 'https://example.com/base/').${pick('href', 'pathname', 'origin')}`,
        composeCode`((first, { key = ${string}, ...rest } = {}) => first + key + Object.keys(rest))(${string}, ${pick('undefined', 'object', `{ key: 'k', 2: 0, 1: 0 }`)})`,
      ),
      number: oneOf(
        pick('0', '1', '2', '(-1)', '1.5', 'n'),
        composeCode`${fc.oneof(string, array)}.length`,
        composeCode`(${number} ${pick('+', '-', '*', '%')} ${number})`,
        composeCode`${fc.oneof(string, array)}.indexOf(${string})`,
        composeCode`Number(${fc.oneof(string, boolean)})`,
      ),
      boolean: oneOf(
        pick('true', 'false'),
        composeCode`!${any}`,
        composeCode`(${any} ${pick('===', '!==', '==', '!=')} ${any})`,
        composeCode`(${fc.oneof(number, string)} ${pick('<', '>=')} ${fc.oneof(number, string)})`,
        composeCode`${string}.${pick('startsWith', 'endsWith', 'includes')}(${string})`,
        composeCode`${array}.${pick('some', 'every')}((item) => item === ${string})`,
        composeCode`${array}.includes(${string})`,
        composeCode`Array.isArray(${any})`,
        composeCode`(${string} in object)`,
        composeCode`${regExp}.test(${string})`,
      ),
      array: oneOf(
        variable,
        composeCode`[${string}, ...${array}, ${string}]`,
        composeCode`${array}.map((item, index) => item + index + ${string})`,
        composeCode`${array}.flatMap((item) => [item, ${string}])`,
        composeCode`${array}.filter(${fc.oneof(pick('Boolean'), composeCode`(item) => item !== ${string}`)})`,
        composeCode`${array}.concat(${fc.oneof(array, string)})`,
        composeCode`${array}.slice(${number})`,
        composeCode`${array}.${pick('toSorted', 'toReversed', 'sort', 'reverse')}()`,
        composeCode`${string}.split(${fc.oneof(pick(`','`, `'\\n'`, `'/'`), regExp)})`,
        composeCode`[...new Set(${array})]`,
        composeCode`Array.from({ length: ${number} }, (_, index) => index + ${string})`,
        composeCode`Object.${pick('keys', 'values')}({ ...object, [${string}]: ${string} })`,
        composeCode`[${array}, [${array}]].flat(2)`,
      ),
      any: oneOf(
        pick('null', 'undefined', 'object.missing?.key', 'object.missing?.key.call()'),
        string,
        number,
        boolean,
        array,
        composeCode`(${any} ${pick('??', '&&', '||')} ${any})`,
        composeCode`${array}[${number}]`,
        composeCode`${array}.at(${number})`,
        composeCode`${array}.find((item) => item !== ${string})`,
      ),
      statement: fc.oneof(
        { maxDepth: 2, depthIdentifier: 'statement' },
        composeCode`s ${pick('=', '+=', '||=')} ${string};`,
        ...extraStatements.map((text) => fc.constant(text)),
        composeCode`${variable}.${pick('push', 'unshift')}(${string});`,
        composeCode`${variable}.${pick('pop()', 'shift()', `splice(1, 1, 'z')`)};`,
        composeCode`${variable} = ${array};`,
        composeCode`object.name ${pick('=', '+=')} ${string};`,
        composeCode`s += n${pick('++', '--')};`,
        composeCode`[s = 'default', ...other] = ${array};`,
        composeCode`{ const unused = ${any}; const copy = { value: ${array}, text: ${string} }; ${statement} s += copy.${pick('value', 'text')}; }`,
        composeCode`if (${any}) { ${statement} } else { ${statement} }`,
        composeCode`if (${boolean}) return ${string};`,
        composeCode`for (const item of [...${array}]) { if (${boolean}) ${pick('continue', 'break')}; s += item; ${statement} }`,
        composeCode`for (let i = 0; i < 2; i++) { callbacks.push(() => i); ${statement} }`,
        composeCode`for (const key in object) s += key;`,
        composeCode`[...${array}].forEach((item) => { s += item; ${statement} });`,
        composeCode`switch (${string}) { case 'on': ${statement} case '/a': s += 1; break; default: ${statement} }`,
        composeCode`try { ${statement} if (${boolean}) throw ${string}; } catch (error) { s += 'caught'; } finally { ${statement} }`,
      ),
    };
  });
  return composeCode`let s = 'start', n = 1, list = ['/x', '/y'], other = list;
const object = { name: 'site', items: ['/z'] }, callbacks = [];
${fc.array(statement, { maxLength: 4 }).map((statements) => statements.join('\n'))}
return [${string}, s, list, other, object.name, object.items, callbacks.map((callback) => callback())].join(';');`;
}
