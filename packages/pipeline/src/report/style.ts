export const STYLE = `
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --text: #1c2330; --faint: #5c6675; --edge: #d9dee6;
  --flow: #a8c5f0; --time: #3b74d1; --pass: #17753f; --warn: #8a5a00; --fail: #bb2d2d; }
@media (prefers-color-scheme: dark) {
  :root { --page: #12161d; --card: #1c222c; --text: #e4e8ee; --faint: #9aa5b5; --edge: #333c4a;
    --flow: #34558a; --time: #6fa3f5; --pass: #5fd18b; --warn: #f0bd55; --fail: #ff8a8a; }
}
* { box-sizing: border-box; }
body { max-width: 1280px; margin: 0 auto; padding: 8px 16px 32px; background: var(--page); color: var(--text);
  font: 14px/1.45 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { font-size: 22px; margin: 16px 0 2px; }
h2 { font-size: 15px; margin: 20px 0 8px; }
p { margin: 4px 0; }
pre, table { font: 12px/1.45 ui-monospace, monospace; }
pre { margin: 4px 0; white-space: pre-wrap; }
small, summary, .facts, .null { color: var(--faint); }
summary { cursor: pointer; font-size: 12px; }
.pass { color: var(--pass); } .warn, .multiplied .note { color: var(--warn); } .fail { color: var(--fail); }
.columns { display: grid; gap: 0 32px; grid-template-columns: minmax(0, 1fr); }
@media (min-width: 1000px) { .columns { grid-template-columns: minmax(0, 3fr) minmax(0, 2fr); } }
.card { padding: 7px 12px; border: 1px solid var(--edge); border-radius: 8px; background: var(--card); }
.card header { display: flex; flex-wrap: wrap; gap: 0 8px; align-items: baseline; }
.card header > span { margin-left: auto; white-space: nowrap; }
.source, .destination { border-left: 4px solid var(--time); }
.multiplied { border-color: var(--warn); }
aside .card { margin-bottom: 8px; }
.note { font-size: 12px; font-weight: 600; }
.bar { height: 3px; margin-top: 3px; background: var(--edge); }
.bar i { display: block; height: 100%; background: var(--time); }
.line { position: relative; display: flex; align-items: center; min-height: 26px; padding-left: 48px; font-size: 12px; }
.line i { position: absolute; top: 0; bottom: 0; left: 28px; translate: -50%; background: var(--flow); }
.fork { display: grid; grid-template-columns: minmax(110px, 1fr) minmax(0, 2fr); gap: 12px; }
.fork > .branch:first-child { display: grid; }
.fork > .branch:last-child { padding-top: 12px; }
.fan { display: grid; grid-template-columns: repeat(auto-fit, minmax(200px, 1fr)); gap: 12px 0; }
.fan > .branch > .card { margin-right: 12px; }
.fan > .branch:not(:only-child) { border-top: 3px solid var(--flow); }
.scroll { overflow-x: auto; }
table { margin: 4px 0; border-collapse: collapse; white-space: pre; }
th, td { padding: 2px 12px 2px 0; border-bottom: 1px solid var(--edge); text-align: left; }
`;
