// The user's own prices, which outrank the table's.
import { join } from 'node:path';
import { Failure } from '../io/failure.ts';
import { readText } from '../io/files.ts';
import { asNumber, asObject, parseObject } from '../io/json.ts';
import type { StateFolders } from './folders.ts';

export function readPrices({ primary }: StateFolders) {
  const path = join(primary, 'prices.json');
  const text = readText(path);
  const file = parseObject(text ?? '{"version": 1}');
  const refuse = (why: string) =>
    new Failure('BAD_PRICES', `${path} ${why}.`, {
      hint: 'Write it as {"version": 1, "models": {"MODEL": {"input": 3, "output": 15, "cacheRead": 0.3}}}, or delete it.',
    });
  if (file?.version !== 1) throw refuse('is not JSON with "version": 1');
  return new Map(
    Object.entries(asObject(file.models)).map(([model, given]) => {
      const priceOf = (name: string, fallback?: number) => {
        const price = asNumber(asObject(given)[name] ?? fallback);
        if (price === undefined || price <= 0) throw refuse(`needs a number above 0 as "${name}" of ${model}`);
        return price;
      };
      const input = priceOf('input');
      const cacheWrite = priceOf('cacheWrite', input);
      return [
        model,
        {
          input,
          output: priceOf('output'),
          cacheRead: priceOf('cacheRead'),
          cacheWrite,
          cacheWriteHour: priceOf('cacheWriteHour', cacheWrite),
        },
      ];
    }),
  );
}
