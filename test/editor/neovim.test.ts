import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { findOrInstall } from '../../scripts/vscode/programs.ts';
import { createEnvWithCommand } from '../support/command.ts';
import { copyExamples, createPage, NOINDEX } from '../support/directories.ts';
import { readCodeBlocks } from '../support/docs.ts';

const HELPERS = `
local function get_codes()
  return vim.tbl_map(function(diagnostic) return diagnostic.code end, vim.diagnostic.get(0))
end
local function wait_for_code(code, is_present)
  return (vim.wait(20000, function() return vim.list_contains(get_codes(), code) == is_present end))
end
`;

/** Runs `script` after the recipe of the manual, and returns what it returns. */
function runInNeovim(script, files) {
  const [recipe] = readCodeBlocks('docs/other-editors.md', 'lua');
  const main = `vim.cmd('filetype on')\n${recipe}${HELPERS}io.write(vim.json.encode((function() ${script} end)()))`;
  const nvim = findOrInstall('nvim') ?? assert.fail('Install Neovim or micromamba.');
  const { stdout, stderr } = spawnSync(nvim, ['--clean', '--headless', '-n', '-l', 'probe.lua'], {
    cwd: copyExamples({ 'probe.lua': main, ...files }),
    env: createEnvWithCommand(),
    encoding: 'utf8',
  });
  assert.match(stdout, /^[[{]/, stderr);
  return JSON.parse(stdout);
}

describe('Neovim, set up as the manual says', () => {
  it('gets diagnostics, hover and formatting', () => {
    const { hasCodes, hover, formatted } = runInNeovim(`
      vim.cmd.edit('public/robots.txt')
      local has_codes = wait_for_code('missing-slash', true) and wait_for_code('hidden-noindex', true)
      local params = { textDocument = vim.lsp.util.make_text_document_params(), position = { line = 4, character = 13 } }
      local _, hover = next(vim.lsp.buf_request_sync(0, 'textDocument/hover', params, 20000))
      vim.api.nvim_buf_set_lines(0, 3, 4, true, { 'user-agent:*' })
      vim.lsp.buf.format({ timeout_ms = 20000 })
      return { hasCodes = has_codes, hover = hover.result.contents.value, formatted = vim.fn.getline(4) }`);
    assert.ok(hasCodes);
    assert.match(hover, /Blocks every path that starts with `\/account\/`/);
    assert.equal(formatted, 'User-agent: *');
  });

  it('follows a new page and the configuration on disk', () => {
    const script = `
      vim.cmd.edit('other/robots.txt')
      local results = { wait_for_code('missing-slash', true) }
      vim.fn.writefile({ [[${NOINDEX.replaceAll('\n', '')}]] }, 'other/new.html')
      table.insert(results, wait_for_code('hidden-noindex', true))
      vim.fn.writefile({ '{ "checks": { "missing-slash": "off" } }' }, 'robots-txt.config.json')
      table.insert(results, wait_for_code('missing-slash', false))
      return results`;
    const files = {
      'other/robots.txt': 'User-agent: *\nDisallow: /new\nDisallow: a\n',
      'other/index.html': createPage(),
    };
    assert.deepEqual(runInNeovim(script, files), [true, true, true]);
  });

  it('attaches to every kind of file that is checked', () => {
    const names = [
      'robots.staging.txt _robots.txt robots.txt.dist robots.txt.liquid robots.txt.erb robots.njk robots.txt.j2 robots.php',
      '.robots-tests a.robots-tests robots-txt.config.json sitemap.xml app/robots.ts next-sitemap.config.cjs',
      'a.html a.xhtml a.blade.php a.vue a.svelte a.astro a.jsx a.tsx a.twig a.hbs a.mustache a.ejs a.tmpl a.tpl a.gohtml',
      '.htaccess _headers netlify.toml vercel.json firebase.json nginx.conf site.conf',
    ].flatMap((line) => line.split(' '));
    const unattached = runInNeovim(`
      return vim.tbl_filter(function(name)
        vim.cmd.edit(name)
        return not vim.wait(vim.list_contains(vim.lsp.config.robots_txt.filetypes, vim.bo.filetype) and 20000 or 0, function()
          return #vim.lsp.get_clients({ bufnr = 0 }) > 0
        end)
      end, { '${names.join("', '")}' })`);
    assert.deepEqual(unattached, []);
  });
});
