import type { GeneratorContext } from '../context.ts';
import type { Platform } from '../script/platform.ts';
import type { Script } from '../script/script.ts';
import type { StringValue } from '../script/string-value.ts';

/** How one framework turns a script into a robots.txt. */
export interface Framework {
  readonly platform?: Platform;
  /** Undefined if no robots.txt is generated. */
  render(script: Script): StringValue | undefined;
}

/** Reads the other files that the framework consults, such as its configuration. */
export type LoadFramework = (context: GeneratorContext) => Framework | Promise<Framework>;
