import type { Oracle } from '../oracle.ts';

/** The expressions that give the name of the stage, and the variables that their frameworks take it from. */
const STAGE_EXPRESSIONS: readonly (readonly [RegExp, readonly string[]])[] = [
  [/^(?:hugo|\.Hugo|\.Site\.Hugo|site\.Hugo)\.Environment$/, ['HUGO_ENVIRONMENT', 'HUGO_ENV']],
  [/^jekyll\.environment$/, ['JEKYLL_ENV']],
  [/^Rails\.env$/, ['RAILS_ENV', 'RACK_ENV']],
  [/^(?:app\.environment|(?:app\(\)|(?:[\w\\]+\\)?App)\.environment|config\("app\.env"\))$/, ['APP_ENV']],
];

/** The flags that test the stage: the expression that gives its name, and the name for which the flag is true. */
const STAGE_FLAGS: readonly (readonly [RegExp, string, string])[] = [
  [/^(?:hugo|\.Hugo|\.Site\.Hugo|site\.Hugo)\.IsProduction$/, 'hugo.Environment', 'production'],
  [/^(?:hugo\.IsDevelopment|(?:hugo|\$?\.Site|site)\.IsServer)$/, 'hugo.Environment', 'development'],
  [/^(?:app\(\)|App)\.isProduction$/, 'app.environment', 'production'],
  [/^(?:app\(\)|App)\.isLocal$/, 'app.environment', 'local'],
];

const VARIABLE_ACCESS =
  /^(?:(?:getenv|env|os\.Getenv|ENV\.fetch)\("(\w+)"(?:, [^()]*)?\)|(?:ENV|\$_ENV|\$_SERVER)\["(\w+)"\]|process\.env\.(\w+))$/;

/** The environment variable whose value the expression `name` has. */
export function findVariableName(name: string, oracle: Oracle): string | undefined {
  const stageVariables = STAGE_EXPRESSIONS.find(([pattern]) => pattern.test(name))?.[1];
  if (stageVariables) return oracle.selectStageVariable(...stageVariables);
  const [, called, indexed, property] = VARIABLE_ACCESS.exec(name) ?? [];
  return called ?? indexed ?? property;
}

/** The value of the expression `name`, if it is a framework's own flag. */
export function evaluateStageFlag(name: string, oracle: Oracle): boolean | undefined {
  const [, expression = '', stage] = STAGE_FLAGS.find(([pattern]) => pattern.test(name)) ?? [];
  const variable = findVariableName(expression, oracle);
  return variable === undefined ? undefined : oracle.isEqual(variable, stage);
}

/** Symfony abbreviates the names of the stages. */
export function getStageSynonyms(value: string): string[] {
  return value === 'prod' ? [value, 'production'] : value === 'dev' ? [value, 'development'] : [value];
}
