import { resolve } from 'node:path';
import { jsonText, print } from '../../commands/print.ts';
import { EXIT } from '../../io/failure.ts';
import { terminalColumns, writeOut } from '../../io/output.ts';
import type { Handler } from '../../surfaces/cli/bundle.ts';
import { oneLine } from '../../text/safe.ts';
import { search } from '../search/search.ts';
import { turnsLines } from '../work/turns-text.ts';
import { turns } from '../work/turns.ts';
import { changeLine, checkedLines, foundLines } from './check-text.ts';
import { check } from './check.ts';
import { changes } from './events.ts';
import { listLines } from './list-text.ts';
import { list } from './list.ts';
import { shownLines } from './show-text.ts';
import { show } from './show.ts';

const ROWS_IN_TEXT = 12;

export const activityHandlers: Record<string, Handler> = {
  list(options) {
    const limit = options.limit ?? (options.json ? undefined : ROWS_IN_TEXT);
    print(options, list({ ...options, limit }), (result) =>
      listLines(result, options, terminalColumns() ?? (options.ids ? 260 : 200)),
    );
  },
  show: async (options) => print(options, await show(options), shownLines),
  turns: (options) => print(options, turns(options), turnsLines),
  search: (options) =>
    print(options, search({ ...options, text: options.operands?.join(' ') ?? '' }), (found) =>
      foundLines(found, options.allProjects),
    ),
  check(options) {
    const checked = check({ ...options, paths: options.operands });
    print(options, checked, () => checkedLines(checked, resolve(options.cwd ?? '.')));
    return checked.ok ? 0 : EXIT.conflict;
  },
  async events(options) {
    const stop = new AbortController();
    const stream = changes({ ...options, signal: stop.signal });
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => stop.abort());
    for await (const change of stream) writeOut(`${options.json ? jsonText(change) : oneLine(changeLine(change))}\n`);
  },
};
