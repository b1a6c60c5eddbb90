import * as z from 'zod/mini';

const describe = <Schema extends z.ZodMiniType>(schema: Schema, description: string): Schema =>
  schema.check(z.describe(description));
const text = z.string().check(z.minLength(1), z.maxLength(4096));
const createList = <Item extends z.ZodMiniType>(
  item: Item,
  minCount: number,
  maxCount: number,
): z.ZodMiniArray<Item> => z.array(item).check(z.minLength(minCount), z.maxLength(maxCount));

const robotsPath = describe(
  text,
  'Path of a robots.txt, or of the source that generates it (such as app/robots.ts), relative to the project root. check_files lists them in robotsFiles.',
);

/** The tools of the MCP server and of VS Code's language models. Models read English, so nothing here is translated. */
export const toolDefinitions = {
  test_urls: {
    title: 'Test URLs against robots.txt',
    description:
      'Tells whether crawlers may fetch URLs under a robots.txt, as Google’s own parser does, with the deciding rule and line. For a URL that is a local page, page.tag is its noindex, if any; page.indexable stays true if the URL is blocked, because the crawler never sees that tag. null means unknown. Use it after every edit to a robots.txt, on URLs that must stay allowed and URLs that must be blocked.',
    input: z.strictObject({
      robots: robotsPath,
      urls: describe(
        createList(text, 1, 1000),
        'Paths such as /admin/, or absolute URLs. Nothing is fetched.',
      ),
      crawlers: describe(
        z.optional(createList(text, 1, 50)),
        'Names such as GPTBot, User-Agent headers, or a purpose such as @search or @ai-training. Default: Googlebot.',
      ),
    }),
  },
  check_files: {
    title: 'Check robots.txt, pages and sitemaps',
    description:
      'Finds mistakes that keep a site out of search or defeat its rules: in robots.txt and its generators, robots meta tags, X-Robots-Tag headers and sitemaps, and between them. It also runs saved .robots-tests. Start here. Each finding has a file, a line, and a message that says what to write instead; the most severe come first. In a generator, a message speaks of the robots.txt that it produces. Ask the user before you unblock or index something that may be private on purpose. One fix can reveal the next finding, so call it again after editing.',
    input: z.strictObject({
      paths: describe(
        z.optional(createList(text, 0, 1000)),
        'Files or directories, relative to the project root. Default: the whole project, without what git ignores.',
      ),
    }),
  },
  diff_robots: {
    title: 'Compare two robots.txt files',
    description:
      'Compares two robots.txt files or generators over all URLs and crawlers, and gives an example URL for each changed verdict. No changes and complete: true prove that no verdict changed. To check an edit, first copy the file to a name such as robots.old.txt or app/robots.old.ts. Delete the copy afterwards, since it would be published and checked too.',
    input: z.strictObject({
      before: describe(text, 'Path of the old version, relative to the project root.'),
      after: describe(text, 'Path of the new version, relative to the project root.'),
    }),
  },
  get_summary: {
    title: 'Summarize access by crawler',
    description:
      'Lists the access that a robots.txt gives each known crawler, by purpose: allowed (open), partial (with exceptions) or blocked. It does not read noindex tags; check_files does. Use it to confirm that search stays allowed, or that AI training is blocked.',
    input: z.strictObject({ robots: robotsPath }),
  },
  get_crawler: {
    title: 'Look up a crawler',
    description:
      'Gives the catalogue’s facts on a crawler: the exact User-agent name, operator, purpose, whether it obeys robots.txt (absent or null: not documented), and the source. Use it before writing a User-agent line.',
    input: z.strictObject({
      name: describe(
        text,
        'A crawler name, a User-Agent header, an operator such as OpenAI, or a purpose such as @ai-training.',
      ),
    }),
  },
  plan_ai_policy: {
    title: 'Plan an AI crawler policy',
    description:
      'Computes the edit that blocks AI crawlers by purpose and provably leaves search engines unaffected, and states its effect. It changes no file. To apply the edit, replace oldText, which is deletedLineCount whole lines from line (counted from 1), with newText. With edit: null, add snippet by hand if there is one; else nothing is to change. If the site has no robots.txt, create an empty one first.',
    input: z.strictObject({
      robots: robotsPath,
      block: describe(
        createList(z.enum(['ai-training', 'ai-search', 'user-triggered']), 0, 3),
        'Every purpose to block. Blocking ai-search stops AI answers from citing the site. An empty array removes the policy.',
      ),
    }),
  },
} as const;

export type ToolName = keyof typeof toolDefinitions;
export type ToolInput<Name extends ToolName> = z.infer<(typeof toolDefinitions)[Name]['input']>;

export function getInputJsonSchema(name: ToolName): Record<string, unknown> {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(toolDefinitions[name].input);
  return schema;
}
