/** For screen and print. Tones are always accompanied by text, so a report also reads in grayscale. */
export const REPORT_STYLE = `
:root { color-scheme: light; --muted: #57606a; --line: #d8dee4; --shade: #f6f8fa; --tone: #1f2328; }
.good { --tone: #1a7f37; } .warning { --tone: #9a6700; } .bad { --tone: #cf222e; } .muted { --tone: var(--muted); color: var(--muted); }
body { max-width: 62rem; margin: 2.5rem auto; padding: 0 1.25rem; font: 15px/1.5 system-ui, sans-serif; color: #1f2328; print-color-adjust: exact; }
h1 { margin-bottom: 0; font-size: 1.75rem; overflow-wrap: anywhere; } h1 + p { margin-top: .25rem; }
h2 { margin-top: 2.25rem; padding-bottom: .25rem; border-bottom: 1px solid var(--line); font-size: 1.25rem; }
h3 { margin: 1.5rem 0 .25rem; font-size: 1rem; } h2, h3, h3 + p { break-after: avoid; } h3 + p { margin-top: 0; }
code { padding: .05em .3em; border-radius: 4px; background: var(--shade); font: .9em ui-monospace, monospace; overflow-wrap: anywhere; }
:is(p, ul):is(.good, .warning, .bad) { padding: .6rem 1rem; border-left: 4px solid var(--tone); background: var(--shade); list-style-position: inside; }
small { color: var(--muted); font-size: .75rem; white-space: nowrap; }
p:has(+ table) { break-after: avoid; }
p:has(+ ul) { margin-bottom: .25rem; break-after: avoid; } p + ul { margin-top: 0; } li { break-inside: avoid; } ul.muted { font-size: .9em; } li code { color: #1f2328; }
dl { display: flex; flex-wrap: wrap; gap: .75rem; }
dl > div { display: grid; align-content: space-between; flex: 1 1 5rem; padding: .6rem 1rem; border: 1px solid var(--line); border-radius: 6px; break-inside: avoid; }
dt { color: var(--muted); font-size: .85rem; } dd { margin: 0; color: var(--tone); font-size: 1.6rem; font-weight: 600; }
table { width: 100%; margin: .75rem 0; border-collapse: collapse; } tr, figure, table:not(:has(tr:nth-child(13))) { break-inside: avoid; }
th, td { padding: .35rem .6rem; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; }
th { color: var(--muted); font-size: .85rem; } td:first-child:has(code) { min-width: 14rem; }
.number { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap; }
.badge { padding: .05rem .5rem; border: 1px solid; border-radius: 1rem; color: var(--tone); font-size: .8rem; font-weight: 600; white-space: nowrap; }
figure { margin: 1rem 0; font-size: .85rem; } svg { display: block; width: 100%; height: 11rem; border: solid var(--line); border-width: 1px 0; }
figcaption { display: flex; justify-content: space-between; color: var(--muted); }
figcaption i { display: inline-block; width: .7rem; height: .7rem; margin-left: .75rem; }
.total { fill: #8cb4e8; background: #8cb4e8; } .part { fill: #cf222e; background: #cf222e; }
@page { margin: 18mm 16mm; @bottom-right { content: counter(page) ' / ' counter(pages); font: 8pt system-ui, sans-serif; color: #57606a; } }
@media print { body { max-width: none; margin: 0; font-size: 10pt; } }
`;
