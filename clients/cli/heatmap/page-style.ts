export const STYLE: string = `
:root {
  color-scheme: light dark;
  --paper: #fff; --panel: #f6f7f9; --rule: #dfe3e8; --ink: #1d232b; --faint: #636d79; --link: #1c62c9;
  --peak: #5b3cc4; --trough: #7fc8c2; --tint: 24%; --row: 20px;
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --paper: #101419; --panel: #171c23; --rule: #2a323c; --ink: #dde3ea; --faint: #8c97a4; --link: #79b0ff;
    --peak: #bba4ff; --trough: #1b6668; --tint: 34%;
  }
}
.h0 { --heat: transparent; --depth: 0 }
.h1 { --heat: #8fb4d0; --depth: 0 }
.h2 { --heat: #a9bf9a; --depth: .08 }
.h3 { --heat: #e3c14f; --depth: .2 }
.h4 { --heat: #f2a93b; --depth: .35 }
.h5 { --heat: #f2862e; --depth: .5 }
.h6 { --heat: #ec6230; --depth: .67 }
.h7 { --heat: #e03e3a; --depth: .84 }
.h8 { --heat: #d01f4f; --depth: 1 }
.simple { --level: #4c7fa8 }
.branchy { --level: #b87405 }
.tangled { --level: #db3a3a }
.peak { --heat: var(--peak) }
.trough { --heat: var(--trough) }

* { box-sizing: border-box }
body { margin: 0; background: var(--paper); color: var(--ink); font: 14px/1.45 system-ui, sans-serif }
a { color: var(--link); text-decoration: none }
td a:hover, h1 a:hover { text-decoration: underline }
p { margin: 0; color: var(--faint) }
svg { display: block; width: 100%; shape-rendering: crispEdges }
path { fill: var(--heat) }

.view { display: none; height: 100vh; grid-template: "header header" auto "nav nav" auto "aside main" minmax(0, 1fr) / 310px minmax(0, 1fr) }
.view:target, .view:has(:target), body:not(:has(:target)) .view:first-of-type { display: grid }
header { grid-area: header; display: flex; flex-wrap: wrap; gap: 0 16px; align-items: baseline; padding: 14px 20px 8px }
h1 { margin: 0; font: 600 18px/1.4 var(--mono); overflow-wrap: anywhere }
h2, th { color: var(--faint); font-size: 11px; font-weight: 600; letter-spacing: .06em; text-transform: uppercase }
h2 { margin: 16px 8px 6px }
aside, main { overflow: auto; border-top: 1px solid var(--rule) }
aside { grid-area: aside; padding: 0 12px 12px; background: var(--panel); border-right: 1px solid var(--rule) }
aside p { margin: 0 8px 12px; font-size: 12px }
main { grid-area: main; outline: none }

nav { grid-area: nav; display: flex; gap: 8px; padding: 0 28px 4px 14px; color: var(--faint); font-size: 11px; user-select: none }
.labels { padding-top: 22px; text-align: right }
.labels span { display: block; height: 60px; line-height: 60px }
.labels i { display: block; font: 9px/11px var(--mono) }
.charts { flex: 1; min-width: 0 }
.pins, .axis, .track { position: relative }
.pins, .axis { height: 22px; line-height: 20px }
.pins a, .axis span { position: absolute; transform: translateX(-50%) }
.track { cursor: pointer; touch-action: none }
.track .heat { height: 56px; margin-bottom: 4px }
.scalogram { height: 88px; background: var(--panel) }
.window { display: none; position: absolute; top: 0; bottom: -2px; min-width: 4px; border: 1.5px solid var(--ink); border-radius: 3px; pointer-events: none }
.rank { width: 19px; height: 19px; border-radius: 50%; background: var(--level); color: #fff; font: 700 10px/19px system-ui, sans-serif; text-align: center }
.pins .rank { box-shadow: 0 0 0 1.5px var(--paper) }

.hotspot { display: grid; grid-template-columns: 28px minmax(0, 1fr); align-items: center; padding: 5px 8px; border-radius: 6px; color: inherit }
.hotspot:hover, .hotspot:focus { background: var(--rule); outline: none }
.hotspot .rank { grid-row: span 2 }
.hotspot code, .hotspot small { overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
.hotspot code { font: 13px/18px var(--mono) }
.hotspot small { padding-bottom: 4px; color: var(--faint); font-size: 11.5px; background: linear-gradient(var(--level) 0 0) bottom left / var(--share) 2px no-repeat }
.ramp { display: flex; height: 6px; margin: 8px 0 5px; border-radius: 3px; overflow: hidden }
.ramp i { flex: 1; background: var(--heat, var(--rule)) }

.source { font: 13px/var(--row) var(--mono); tab-size: 4 }
.block { width: max-content; min-width: 100%; height: calc(var(--rows) * var(--row)); content-visibility: auto }
.block div { height: var(--row); padding: 0 16px 0 86px; position: relative; white-space: pre; scroll-margin-top: calc(2 * var(--row)); background: color-mix(in srgb, #f2602e calc(var(--depth) * var(--tint)), transparent) }
.block div::before { content: attr(data-line); position: absolute; left: 0; width: 62px; padding-right: 8px; border-right: 6px solid var(--heat); color: var(--faint); font-size: 11px; text-align: right }
.block div:target { box-shadow: inset 0 0 0 1.5px var(--link) }
.prose { color: var(--faint) }
.block small { margin-left: 14px; padding: 1px 8px; border-radius: 9px; background: var(--level); color: #fff; font: 600 11px system-ui, sans-serif; user-select: none }
.block small.simple { background: var(--rule); color: var(--faint) }

table { width: 100%; border-collapse: collapse }
th { position: sticky; top: 0; padding: 16px 12px 6px; background: var(--paper); text-align: left; white-space: nowrap }
td { padding: 4px 12px; border-top: 1px solid var(--rule); font: 13px var(--mono) }
td:first-child { overflow-wrap: anywhere }
tr > :nth-child(2), tr > :nth-child(3) { width: 1%; text-align: right }
td:last-child { width: 45% }
td svg { height: 22px }
table + p { padding: 12px }

@media (max-width: 760px) {
  .view { grid-template: "header" auto "nav" auto "main" minmax(0, 1fr) "aside" 22vh / minmax(0, 1fr) }
  .axis span:nth-child(even) { display: none }
}
`;
