// Why a draft's lines have their service levels, said once for each rule.

import { count, percent } from "../parts/format";
import type { OrderLine } from "../types/OrderLine";
import type { OrderList } from "../types/OrderList";
import type { RuleInForce } from "../types/RuleInForce";

const SETS_SERVICE = ["stance", "service_level", "costs", "holding_rate", "least_service", "most_service"];
/** These take the place of a service level. */
const SETS_TARGET = ["target_cover", "safety_stock", "safety_units"];

function applied(line: OrderLine, rules: RuleInForce[], effects: string[]): RuleInForce[] {
  const outcomes = line.working?.rules.filter(({ verdict }) => verdict === "applied") ?? [];
  return outcomes.flatMap(({ rule }) => rules[rule] ?? []).filter(({ rule }) => effects.includes(rule.effect.type));
}

export function hasRuledTarget(line: OrderLine, rules: RuleInForce[]): boolean {
  return applied(line, rules, SETS_TARGET).length > 0;
}

/** The commonest first. */
export function reasonsOf({ lines, rules }: OrderList): string[] {
  const byReason = new Map<string, OrderLine[]>();
  for (const line of lines) {
    const sources = applied(line, rules, hasRuledTarget(line, rules) ? SETS_TARGET : SETS_SERVICE).map(sourceOf);
    // The lines of format 3 have their sentences alone.
    const reason = line.working ? [...new Set(sources)].join(" and ") || "by default" : `at ${line.stance}`;
    if (!byReason.has(reason)) byReason.set(reason, []);
    byReason.get(reason)?.push(line);
  }
  const groups = [...byReason].toSorted(([, left], [, right]) => right.length - left.length);
  return groups.map(([reason, own]) => {
    const what = own.some((line) => hasRuledTarget(line, rules)) ? "A set target" : `${serviceOf(own)} service`;
    return `${what}${own.length === lines.length ? "" : ` on ${count(own.length, "line")}`}, ${reason}`;
  });
}

function serviceOf(lines: OrderLine[]): string {
  const levels = lines.map(({ service }) => service).toSorted((left, right) => left - right);
  const [least, most] = [percent(levels[0] ?? 0), percent(levels.at(-1) ?? 0)];
  return least === most ? least : `${least} to ${most}`;
}

function sourceOf(rule: RuleInForce): string {
  if (rule.authority === "request") return "as you asked";
  return `by ${rule.authority === "preference" ? "your preference" : "the policy"}: “${rule.sentence}”`;
}
