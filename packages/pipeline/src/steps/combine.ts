// Steps that bring in another source.
import {
  aliasSyntax,
  callSyntax,
  type JoinKind,
  nameSyntax,
  type Relation,
  type RelationOf,
  sameName,
  selectFrom,
} from "@sparquet/engine";
import * as v from "valibot";
import type { Place } from "../document/place.ts";
import { choice, flag, name, someNames, source, steps } from "../document/schema.ts";
import { expressionAt, sourceAt, textsAt } from "../document/syntax.ts";
import { defineStep, type StepDefinition, type StepSite } from "./step.ts";

export const INGESTION_TS = "ingestion_ts";

const JOIN_KINDS: Readonly<Record<string, JoinKind>> = {
  inner: "inner",
  cross: "inner",
  left: "left",
  left_outer: "left",
  leftouter: "left",
  right: "right",
  right_outer: "right",
  rightouter: "right",
  full: "full",
  outer: "full",
  full_outer: "full",
  fullouter: "full",
  semi: "semi",
  left_semi: "semi",
  leftsemi: "semi",
  anti: "anti",
  left_anti: "anti",
  leftanti: "anti",
};

const otherSide = { with: v.nullish(source), input: v.nullish(source) };

function requireOneSide(place: Place): void {
  if (place.at("with").isSet === place.at("input").isSet) place.fail('Give the other source in "with".');
}

const joinKeys = {
  ...otherSide,
  with_transformations: steps,
  on: v.nullish(v.union([name, someNames])),
  how: v.nullish(choice(...Object.keys(JOIN_KINDS))),
  broadcast: v.nullish(v.union([v.boolean(), choice("left", "right")])),
};

const join = defineStep("join", joinKeys, {
  check({ on, how }, place) {
    requireOneSide(place);
    if (!on && how?.toLowerCase() !== "cross")
      place.fail("The key `on` is missing.", 'Only "how": "cross" needs none.');
  },
  async lower({ how, broadcast, input: renames }, left, site) {
    const { place } = site;
    const other = place.atAny("with", "input");
    const read = sourceAt(other);
    const right = await site.apply(place.at("with_transformations"), (await site.trace?.source(other, read)) ?? read);
    const node: RelationOf<"join"> = {
      kind: "join",
      type: JOIN_KINDS[how?.toLowerCase() ?? "inner"],
      left: { kind: "alias", input: left, name: "l" },
      right: { kind: "alias", input: right, name: "r" },
      build: broadcast ? (String(broadcast).toLowerCase() === "left" ? "left" : "right") : undefined,
      ...matchAt(place.at("on"), site),
    };
    return renames && node.type !== "semi" && node.type !== "anti" ? withRightRenamed(node, site) : node;
  },
});

function matchAt(on: Place, { reporter }: StepSite): Pick<RelationOf<"join">, "on" | "using"> {
  if (!on.isSet) {
    reporter.differs("lenient-document", "This cross join has no `on`.", on.origin);
    return {};
  }
  if (Array.isArray(on.value) || !/[\s=<>(]|^(?:true|false)$/i.test(on.text)) return { using: textsAt(on) };
  if (!on.text.includes(" ")) reporter.differs("join-on-without-spaces", "`on` is read as an expression.", on.origin);
  return { on: expressionAt(on) };
}

/** A right column whose name the left side has too becomes `x_r`, then `x_r2`. */
async function withRightRenamed(node: RelationOf<"join">, { backend }: StepSite): Promise<Relation> {
  const namesOf = async (side: Relation): Promise<string[]> => (await backend.schemaOf(side)).map(({ name }) => name);
  const has = (list: readonly string[], name: string): boolean =>
    list.some((other) => sameName(other, name, backend.settings));
  const [left, right] = [await namesOf(node.left), await namesOf(node.right)];
  const keys = Array.isArray(node.using) ? node.using : [];
  const taken = [...left, ...right];
  const rightItems = right
    .filter((name) => !has(keys, name))
    .map((name) => {
      if (!has(left, name)) return nameSyntax("r", name);
      let free = `${name}_r`;
      for (let number = 2; has(taken, free); number++) free = `${name}_r${number}`;
      taken.push(free);
      return aliasSyntax(nameSyntax("r", name), free);
    });
  const leftItems = left.filter((name) => !has(keys, name)).map((name) => nameSyntax("l", name));
  return selectFrom(node, [...keys.map((key) => nameSyntax(key)), ...leftItems, ...rightItems]);
}

const union = defineStep(
  "union",
  { ...otherSide, allow_missing_columns: flag },
  {
    check: (_, place) => requireOneSide(place),
    async lower({ allow_missing_columns: byName }, left, site) {
      const right = sourceAt(site.place.atAny("with", "input"));
      if (byName) return { kind: "union_by_name", left, right };
      return { kind: "set_operation", operator: "union", all: true, inputs: [left, await stamped(right, left, site)] };
    },
  },
);

/** Fills in the automatic column, where it is all that the other side lacks. */
async function stamped(right: Relation, left: Relation, { backend, reporter, place }: StepSite): Promise<Relation> {
  const [wanted, found] = [await backend.schemaOf(left), await backend.schemaOf(right)];
  const at = wanted.findIndex(({ name }) => name === INGESTION_TS);
  if (at < 0 || wanted.length !== found.length + 1 || found.some(({ name }) => name === INGESTION_TS)) return right;
  reporter.differs("union-ingestion-ts", `The other side gets the run's ${INGESTION_TS}.`, place.origin);
  return selectFrom(right, found.map(({ name }) => nameSyntax(name)).toSpliced(at, 0, callSyntax("current_timestamp")));
}

export const COMBINING_STEPS: readonly StepDefinition[] = [join, union];
