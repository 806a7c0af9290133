// The pipeline as cards, joined by lines whose width shows the rows that flow along them.
import { typeText } from "@sparquet/engine";
import prettyMilliseconds from "pretty-ms";
import type { Place } from "../document/place.ts";
import { sourceAt } from "../document/syntax.ts";
import { countText, notesOn } from "../inspect/wording.ts";
import type { Performance } from "../run/performer.ts";
import { metricsOf, type Trace, type TraceNode } from "../run/trace.ts";
import { type Html, html, table } from "./html.ts";

const WIDEST_LINE = 26;
const DRAWN_APART = ["type", "with_transformations"];

export function duration(milliseconds: number): string {
  return milliseconds < 10 ? `${milliseconds.toFixed(1)}ms` : prettyMilliseconds(milliseconds);
}

/** The nodes that lead to `last`, from after `start`. */
function chainTo(last: TraceNode | undefined, start?: TraceNode): TraceNode[] {
  return last && last !== start ? [...chainTo(last.input, start), last] : [];
}

function settingsText(step: Place, hidden: readonly string[]): string {
  const entries = step.entries().filter(([key]) => !hidden.includes(key));
  const textOf = (place: Place): string =>
    Array.isArray(place.value)
      ? place.items().map(textOf).join(", ")
      : place.node?.children
        ? JSON.stringify(place.value)
        : place.text;
  return entries.map(([key, value]) => (entries.length > 1 ? `${key}: ${textOf(value)}` : textOf(value))).join("\n");
}

export function graphOf(trace: Trace, { backend, progress }: Performance): Html {
  const all = trace.metrics();
  const mostRows = Math.max(1, ...all.map(({ rowsOut }) => rowsOut ?? 0));
  const mostTime = Math.max(0.01, ...all.map(({ milliseconds }) => milliseconds));

  function describe({ role, place, side }: TraceNode): string {
    if (role === "step") return settingsText(place, side ? [...DRAWN_APART, "with", "input"] : DRAWN_APART);
    const { format, path } = backend.formats.redirect(sourceAt(place));
    return `${format} ${path}${place.at("mode").isSet ? ` (${place.at("mode").text})` : ""}`;
  }

  function line(node: TraceNode | undefined): Html {
    const rows = node ? metricsOf(node).rowsOut : null;
    const width = Math.max(2, Math.round((WIDEST_LINE * (rows ?? 0)) / mostRows));
    return html`<div class="line"><i style="width:${width}px"></i><span>${rows === null ? "not run" : countText(rows, "row")}</span></div>`;
  }

  function card(node: TraceNode): Html {
    const metrics = metricsOf(node);
    const { schema } = node;
    const columns = schema?.map(({ name, type }) => [name, typeText(type)]);
    return html`<article class="card ${node.role}${metrics.multipliedBy && " multiplied"}">
      <header><b>${metrics.type}</b><small title="${metrics.step}">${metrics.position}</small><span>${duration(metrics.milliseconds)}</span></header>
      <div class="bar"><i style="width:${Math.round((100 * metrics.milliseconds) / mostTime)}%"></i></div>
      <pre>${progress.masked(describe(node))}</pre>
      ${notesOn(metrics).map((note) => html`<p class="note">${note}</p>`)}
      ${columns && html`<details><summary>${countText(columns.length, "column")}</summary>${table(["column", "type"], columns)}</details>`}
    </article>`;
  }

  function chain(nodes: readonly TraceNode[]): Html[] {
    return nodes.map((node) => {
      if (!node.side) return html`${node.input && line(node.input)}${card(node)}`;
      return html`<div class="fork"><div class="branch">${line(node.input)}</div><div class="branch">${chain(chainTo(node.side))}${line(node.side)}</div></div>${card(node)}`;
    });
  }

  const destinations = trace.nodes.filter(({ role }) => role === "destination");
  const branches = destinations.map((node) => html`<div class="branch">${chain(chainTo(node, trace.frame))}</div>`);
  return html`<div class="graph">${chain(chainTo(trace.frame))}${destinations.length !== 1 && line(trace.frame)}<div class="fan">${branches}</div></div>`;
}
