import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { checkGenerator } from '../../../server/src/service/check/check-generator.ts';
import outputs from '../../fixtures/template-output.json' with { type: 'json' };
import { getFastCheckParameters } from '../../support/arbitraries.ts';
import { createSource } from '../../support/checking.ts';
import { loadTemplate } from '../../support/templates.ts';

const TEMPLATES = [
  ...outputs.map(([extension, template]) => [`robots.txt.${extension}`, template]),
  [
    'robots.blade.php',
    "User-agent: *\n@if($a && !env('B'))\n@foreach($c as $d => $e)\nDisallow: {{ $e }}\n@endforeach\n@else\n@php $f = 1; @endphp\n@endif",
  ],
  [
    'nginx.conf',
    'server { server_name a; location /robots.txt { if ($b) { return 200 "Disallow: $c\\n"; } return 200 d; } }',
  ],
];
const TOKENS = [
  ...new Set(TEMPLATES.flatMap(([, template]) => template.match(/\w+|[{}%<>?]+|[^]/g))),
  'unknown',
  '\r',
  '\nDisalow: a',
];

describe('a mutated template', () => {
  it('has variants whose segments, findings and fixes lie in its source', async () => {
    const mutation = fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom('', ...TOKENS));
    const arbitrary = fc.tuple(
      fc.constantFrom(...TEMPLATES),
      fc.array(mutation, { minLength: 1, maxLength: 4 }),
    );
    for (const [[path, template], mutations] of await fc.sample(arbitrary, getFastCheckParameters(3000))) {
      const tokens = template.match(/\w+|[^]/g);
      for (const [index, deleteCount, token] of mutations)
        tokens.splice(index % tokens.length, deleteCount, token);
      const text = tokens.join('');
      const assertInSource = ({ start, end }) =>
        assert.ok(0 <= start && start <= end && end <= text.length, `${path}: ${text}`);
      for (const { generated } of await loadTemplate(path, text)) {
        for (const segment of generated?.segments ?? []) {
          assertInSource(segment.source);
          if (segment.kind === 'literal')
            assert.equal(text.slice(segment.source.start, segment.source.end), segment.text);
        }
      }
      for (const { span, fixes } of await checkGenerator(createSource(text, path), undefined))
        [span, ...(fixes?.() ?? []).flatMap(({ edits }) => edits)].forEach(assertInSource);
    }
  });
});
