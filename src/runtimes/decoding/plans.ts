// Planning tools. The agents differ only in their names and those of their fields.
import { asObject, asObjects, asString, parseJson } from '../../io/json.ts';
import type { Asked, ToolCall } from '../events.ts';

const TODO_TOOL = /^(?:todo_?write|write_todos|update_plan)$/i;
const PLAN_TOOL = /^(?:exit_?plan_?mode|plan_exit|create_?plan)$/i;

export const PLAN_QUESTION: Asked[] = [{ text: 'Approve the plan?', options: [] }];

/** What is left on the to-do list that a call writes. A call that only amends the list leaves it unknown, so empty. */
export function openTodosOf({ name, input }: ToolCall): string[] | undefined {
  if (!TODO_TOOL.test(name)) return undefined;
  const { todos, plan, merge } = asObject(typeof input === 'string' ? parseJson(input) : input);
  return asObjects(merge === true ? [] : (todos ?? plan))
    .filter(({ status }) => status === 'pending' || status === 'in_progress')
    .flatMap((todo) => asString(todo.content ?? todo.step ?? todo.description) ?? []);
}

/** The plan that a call puts to the user, if it is such a call. */
export function proposedPlanOf(name: string, input: unknown): string | undefined {
  if (!PLAN_TOOL.test(name)) return undefined;
  const { plan, summary } = asObject(typeof input === 'string' ? parseJson(input) : input);
  return asString(plan ?? summary) ?? '';
}
