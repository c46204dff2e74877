// Turns the tools into schemas, a call into a library call, and its outcome into a result.
import { checked } from '../../commands/check-options.ts';
import { FLAGS, type Flag, type Options } from '../../commands/common-flags.ts';
import { failureText } from '../../commands/report.ts';
import { Failure, toFailure } from '../../io/failure.ts';
import type { JsonObject } from '../../io/json.ts';
import { oneLine } from '../../text/safe.ts';
import { nearest } from '../../text/words.ts';
import { COMMANDS } from '../cli/commands.ts';
import { environmentOfCaller } from './caller.ts';
import type { ToolSet } from './protocol.ts';
import { OPERANDS, TOOLS, type Arguments, type Tool } from './tools.ts';

/** Hosts refuse or cut a result of more than about 25,000 tokens. */
const MAX_RESULT_CHARS = 75_000;

const SCHEMAS: Record<Flag['type'], JsonObject> = {
  switch: { type: 'boolean' },
  text: { type: 'string' },
  list: { type: 'array', items: { type: 'string' } },
  count: { type: 'integer', minimum: 0 },
  amount: { type: 'number', minimum: 0 },
};

/** `defaults` are the flags of `mcp` itself. */
export function toolSetOf(defaults: Options): ToolSet {
  const tools = new Map(Object.entries(TOOLS));
  return {
    has: (name) => tools.has(name),
    list: () => [...tools].map(([name, tool]) => definitionOf(name, tool)),
    async call(name, given, meta, respond) {
      const tool = tools.get(name);
      if (!tool) return;
      try {
        const args = { ...defaults, ...argumentsOf(name, tool, given), env: environmentOfCaller(meta) };
        await tool.run(args, (data, toText) => respond(resultOf(data, toText(data))));
      } catch (error) {
        const failure = toFailure(error);
        respond({
          content: [{ type: 'text', text: failureText(failure) }],
          structuredContent: failure.toJSON(),
          isError: true,
        });
      }
    },
  };
}

function definitionOf(name: string, { description, shows, writes = false, reachesOut }: Tool): JsonObject {
  const flags = Object.entries<Flag>(FLAGS).map(([key, { type, choices, help }]) => [
    key,
    { ...SCHEMAS[type], enum: choices, description: help },
  ]);
  const all: JsonObject = { ...Object.fromEntries(flags), ...OPERANDS };
  return {
    name,
    description,
    inputSchema: {
      type: 'object',
      properties: Object.fromEntries(shows.map((key) => [key, all[key]])),
      required: shows.includes('text') ? ['text'] : undefined,
    },
    annotations: { readOnlyHint: !writes, destructiveHint: false, openWorldHint: reachesOut?.(process.env) ?? false },
  };
}

function argumentsOf(name: string, { command, shows, refuses = [] }: Tool, given: JsonObject): Omit<Arguments, 'env'> {
  const flags = COMMANDS.find((each) => each.name === command)?.flags ?? [];
  const accepted: string[] = [...shows, ...flags.filter((flag) => !refuses.includes(flag)), 'as'];
  // Models write null or "" for an argument that they do not mean to give.
  const entries = Object.entries(given).filter(([, value]) => value !== null && value !== '');
  const [unknown] = entries.find(([key]) => !accepted.includes(key)) ?? [];
  if (unknown === undefined) return checked(Object.fromEntries(entries));
  throw new Failure('UNKNOWN_FLAG', `${name} does not take "${unknown.slice(0, 100)}".`, {
    hint: `Did you mean ${nearest(unknown, accepted)}?`,
  });
}

function resultOf(data: object, text: string | string[]): JsonObject {
  const { length } = JSON.stringify(data);
  if (length > MAX_RESULT_CHARS) {
    throw new Failure('TOO_LARGE', `The result has ${length} characters, and the limit is ${MAX_RESULT_CHARS}.`, {
      hint: 'Ask for less, or run the command instead. Nothing was marked as read.',
    });
  }
  return {
    content: [{ type: 'text', text: typeof text === 'string' ? text : text.map(oneLine).join('\n') }],
    structuredContent: data,
  };
}
