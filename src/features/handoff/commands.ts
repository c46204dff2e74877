import { print, printJson } from '../../commands/print.ts';
import { readStdin } from '../../io/input.ts';
import { writeOut } from '../../io/output.ts';
import type { Handler } from '../../surfaces/cli/bundle.ts';
import { listHandoffs } from './list.ts';
import { loadHandoff } from './load.ts';
import { prepareHandoff } from './prepare.ts';
import { handoffLines, loadedText, preparedText } from './text.ts';

export const handoffHandlers: Record<string, Handler> = {
  async 'handoff prepare'(options) {
    const summary = options.summary === '-' ? await readStdin() : options.summary;
    // Through `exit`, so that an agent that is writing for us is ended too.
    if (options.writer === 'agent')
      for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(1));
    const prepared = await prepareHandoff({ ...options, summary });
    if (options.json) printJson(prepared);
    else writeOut(preparedText(prepared));
  },
  async 'handoff load'(options) {
    const token = options.operands?.join(' ');
    await loadHandoff({ ...options, token }, (loaded) =>
      options.json ? printJson(loaded) : writeOut(loadedText(loaded)),
    );
  },
  'handoff list': (options) => print(options, listHandoffs(options), (list) => handoffLines(list, options.allProjects)),
};
