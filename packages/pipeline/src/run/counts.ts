// Spark counts rows without parsing them where it can, so its counts include the records that a scan drops.
import type { Plan, Table } from "@sparquet/engine";

/** Whether counting the plan's rows needs no value of the leaf that `isLeaf` accepts, and gives that leaf's count. */
export function countsAs(plan: Plan, isLeaf: (plan: Plan) => boolean): boolean {
  return plan.kind === "project" || plan.kind === "sort" || plan.kind === "meter"
    ? countsAs(plan.input, isLeaf)
    : isLeaf(plan);
}

export function isScanOf(plan: Plan, table: Table | undefined): boolean {
  return plan.kind === "scan" && plan.table === table;
}
