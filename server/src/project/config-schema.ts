import * as z from 'zod/mini';
import { SEVERITY_SETTINGS } from './config.ts';

const text = z.string().check(z.minLength(1));
const describe = <Schema extends z.ZodMiniType>(
  schema: Schema,
  description: string,
): z.ZodMiniOptional<Schema> => z.optional(schema).check(z.describe(description));

export const siteSchema = z.strictObject({
  robots: text.check(z.describe('The path of its robots.txt or generator, relative to this file.')),
  webRoot: describe(text, 'The directory that is served as /. The default is that of the robots.txt.'),
  origin: describe(
    z.string().check(z.regex(/^[Hh][Tt][Tt][Pp][Ss]?:\/\/[^\s/?#@]+\/?$/)),
    'Scheme and host, such as https://example.com.',
  ),
});

/** robots-txt.config.json. It validates the file, and the published JSON schema is generated from it. */
export const configSchema = z.strictObject({
  $schema: describe(z.string(), 'The location of this schema.'),
  checks: describe(z.record(z.string(), z.enum(SEVERITY_SETTINGS)), 'The severity of each check, or "off".'),
  extraFields: describe(z.array(text), 'Names of fields that the project uses on purpose.'),
  exclude: describe(z.array(text), 'Files that are not checked, as .gitignore patterns.'),
  sites: describe(z.array(siteSchema), 'The sites that cannot be derived from the directory layout.'),
});
