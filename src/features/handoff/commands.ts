import { common, SESSION_OPERAND } from '../../commands/common-flags.ts';
import { command } from '../../commands/declaration.ts';
import { print, printJson } from '../../commands/print.ts';
import { Failure } from '../../io/failure.ts';
import { exitWith, onStopSignal } from '../../io/process/exit.ts';
import { readStdin } from '../../io/terminal/input.ts';
import { writeOut } from '../../io/terminal/output.ts';

export const HANDOFF_PREPARE = command({
  name: 'handoff prepare',
  summary: 'Write and save a document from which any agent can carry on a session. Default: your own',
  example: '--next-task "Add the tax rule"',
  operands: SESSION_OPERAND,
  flags: {
    ...common('runtime', 'cwd', 'session', 'home', 'json'),
    summary: {
      type: 'text',
      value: 'TEXT',
      help: 'What a transcript cannot show: reasons, dead ends, constraints. Up to 10,000 characters; - reads stdin',
    },
    nextTask: { type: 'text', value: 'TEXT', help: 'What the next session should do. Up to 2,000 characters' },
    keep: {
      type: 'list',
      value: 'PATH',
      help: 'A file to read first, with optional lines, as in src/cart.js:10-40. Up to 50',
    },
    skill: { type: 'list', value: 'NAME', help: 'A skill that the next session will need' },
    note: { type: 'list', value: 'TEXT', help: 'A note on a turn, as in "3: tried a cache, which was slower"' },
    writer: {
      type: 'text',
      value: 'NAME',
      choices: ['local', 'agent'],
      help: 'local (the default), or agent: an installed agent writes the prose',
    },
    budget: { type: 'count', value: 'TOKENS', help: 'About how long it may be, beside what you add (default 4000)' },
    out: { type: 'text', value: 'FILE', help: 'Also write the document to this file' },
    timeoutSec: { type: 'amount', value: 'S', help: 'How long an agent may take to write it (default 180)' },
  },
  runsColdCode: true,
  async run(options) {
    const { prepareHandoff } = await import('./prepare.ts');
    const { preparedText } = await import('./text.ts');
    const summary = options.summary === '-' ? await readStdin() : options.summary;
    const prepared = await prepareHandoff(
      { ...options, summary },
      options.writer === 'agent' ? interruption() : undefined,
    );
    if (options.json) printJson(prepared);
    else writeOut(preparedText(prepared));
  },
});

export const HANDOFF_LOAD = command({
  name: 'handoff load',
  summary: 'Print a handoff, and what has changed since it was prepared',
  example: 'tax rule',
  operands: {
    token: {
      type: 'text',
      value: '[TOKEN...]',
      help: "A token, or words from the handoff. Default: this project's pending one",
    },
  },
  flags: { ...common('cwd', 'as', 'json') },
  async run(options) {
    const { loadHandoff } = await import('./load.ts');
    const { loadedText } = await import('./text.ts');
    await loadHandoff(options, (loaded) => (options.json ? printJson(loaded) : writeOut(loadedText(loaded))));
  },
});

export const HANDOFF_LIST = command({
  name: 'handoff list',
  summary: "List this project's handoffs",
  example: '--all-projects',
  flags: { ...common('cwd', 'json'), allProjects: { type: 'switch', help: 'Look in every project' } },
  async run(options) {
    const { listHandoffs } = await import('./list.ts');
    const { handoffLines } = await import('./text.ts');
    print(options, listHandoffs(options), (list) => handoffLines(list, options.allProjects));
  },
});

/** A signal that simply ended us would leave the agent that is writing for us running. */
function interruption(): AbortSignal {
  const stop = new AbortController();
  const failure = new Failure('INTERRUPTED', 'The handoff was stopped.', {
    hint: 'Nothing was saved. Run the command again.',
  });
  onStopSignal(() => {
    stop.abort(failure);
    exitWith(failure.exit);
  });
  return stop.signal;
}
