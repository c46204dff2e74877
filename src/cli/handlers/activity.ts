import { resolve } from 'node:path';
import { EXIT } from '../../io/failure.ts';
import { terminalColumns, writeOut } from '../../io/output.ts';
import { check } from '../../library/check.ts';
import { list } from '../../library/list.ts';
import { search } from '../../library/search.ts';
import { show } from '../../library/show.ts';
import { turns } from '../../library/turns.ts';
import { oneLine } from '../../text/safe.ts';
import { changeLine, checkedLines, foundLines } from '../../views/findings.ts';
import { listLines } from '../../views/list.ts';
import { shownLines } from '../../views/show.ts';
import { turnsLines } from '../../views/turns.ts';
import { changes } from '../../watch/changes.ts';
import type { Handler } from '../bundle.ts';
import { jsonText, print } from '../print.ts';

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
