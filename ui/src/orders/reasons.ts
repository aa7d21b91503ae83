// Why a draft's lines have their service levels, said once for each rule.

import { count, percent } from "../parts/format";
import type { OrderLine } from "../types/OrderLine";
import type { OrderList } from "../types/OrderList";
import type { RuleInForce } from "../types/RuleInForce";

const SETS_SERVICE = ["stance", "service_level", "costs", "holding_rate", "least_service", "most_service"];

export function serviceOf(lines: OrderLine[]): string {
  const levels = lines.map(({ service }) => service).toSorted((left, right) => left - right);
  const [least, most] = [percent(levels[0] ?? 0), percent(levels.at(-1) ?? 0)];
  return least === most ? least : `${least} to ${most}`;
}

/** The commonest first. */
export function reasonsOf({ lines, rules }: OrderList): string[] {
  const byReason = new Map<string, OrderLine[]>();
  for (const line of lines) {
    const applied = line.working?.rules.filter(({ verdict }) => verdict === "applied").map(({ rule }) => rules[rule]);
    const sources = applied?.flatMap((held) =>
      held && SETS_SERVICE.includes(held.rule.effect.type) ? sourceOf(held) : [],
    );
    // The lines of format 3 have their sentences alone.
    const reason = sources ? [...new Set(sources)].join(" and ") || "by default" : `at ${line.stance}`;
    if (!byReason.has(reason)) byReason.set(reason, []);
    byReason.get(reason)?.push(line);
  }
  const groups = [...byReason].toSorted(([, left], [, right]) => right.length - left.length);
  return groups.map(([reason, own]) => {
    const which = own.length === lines.length ? "" : ` on ${count(own.length, "line")}`;
    return `${serviceOf(own)} service${which}, ${reason}`;
  });
}

function sourceOf(rule: RuleInForce): string {
  if (rule.authority === "request") return "as you asked";
  return `by ${rule.authority === "preference" ? "your preference" : "the policy"}: “${rule.sentence}”`;
}
