// What the context is made of, the largest first.
import type { Choices, Epoch } from './model/ledger.ts';
import { churnOf, tokensOfResource } from './model/resource.ts';
import type { Buckets } from './types.ts';

export function bucketsOf({ curves, resources, totals, tools }: Epoch, choices: Choices): Buckets | null {
  if (!curves) return null;
  const { floor, stock } = curves.chosen;
  const largestFirst = (a: { tokens: number }, b: { tokens: number }) => b.tokens - a.tokens;
  const residual = Math.max(0, stock - floor - totals.resources);
  const attributed = [...tools.values()].reduce((sum, tokens) => sum + tokens, 0);
  // The context can shrink, which leaves less than was put down to tools.
  const scale = attributed > residual ? residual / attributed : 1;
  return {
    floor,
    resources: [...resources]
      .map(([path, resource]) => ({
        path,
        tokens: tokensOfResource(resource),
        selected: choices.isSelected(path),
        selectedByDefault: choices.isUsual(path),
        reads: resource.reads,
        edits: resource.edits,
        ...churnOf(resource),
      }))
      .sort(largestFirst),
    tools: [...tools].map(([name, tokens]) => ({ name, tokens: tokens * scale })).sort(largestFirst),
    conversation: Math.max(0, residual - attributed),
  };
}
