// `ui`: the list of sessions, and one of them in detail, kept up to date.
import { list, rosterFor, type ListOptions } from '../../features/status/list.ts';
import { LookTimer } from '../../features/status/look-timer.ts';
import { Failure } from '../../io/failure.ts';
import { Alarm } from '../../io/files/alarm.ts';
import { commandLine } from '../../text/command.ts';
import { detailLines, MODES } from './details.ts';
import { screenOf, showsDetail, type State } from './screen.ts';
import { openTerminal } from './terminal.ts';

const CLOCK_MS = 5000;

export async function browse(options: ListOptions): Promise<void> {
  if (!process.stdin.isTTY || !process.stdout.isTTY || process.env.TERM === 'dumb') {
    throw new Failure('NO_TERMINAL', 'ui needs a terminal.', {
      hint: 'list prints the same sessions.',
      next: [commandLine('list')],
    });
  }
  let roster = rosterFor(options);
  const first = list(options, roster);
  const state: State = {
    list: first,
    selectedId: first.sessions[0]?.id,
    isOpen: false,
    mode: 0,
    detail: [],
    scroll: 0,
    usesColour: !process.env.NO_COLOR,
  };
  const alarm = new Alarm();
  const keys: string[] = [];
  const press = (key: string) => {
    keys.push(key);
    alarm.ring();
  };
  const terminal = openTerminal({ key: press, resize: () => press('resize'), end: () => press('quit') });
  const timer = new LookTimer(roster.request, roster.scope.runtimes);
  let revisions = roster.revisions();
  const look = () => {
    update(state, list(options, roster));
    revisions = roster.revisions();
    drawn = '';
  };
  // Laying out a long list is slow, so it waits for new rows, a key, a new size or the clock.
  let drawn = '';
  let lookAt = 0;
  let shown = { what: '', version: '', againAt: 0 };
  let maxScroll = 0;
  try {
    for (;;) {
      for (const key of keys.splice(0)) {
        drawn = '';
        if (key === 'quit' || (key === 'back' && !state.isOpen)) return;
        if (key === 'refresh') {
          roster = rosterFor(options);
          look();
          shown = { ...shown, version: '', againAt: 0 };
        } else handle(state, key, maxScroll, terminal.size().rows - 4);
      }
      if (performance.now() >= lookAt) {
        timer.ifDue(look);
        lookAt = performance.now() + timer.pauseMs;
      }

      const mode = MODES[state.mode];
      const row = state.list.sessions.find(({ id }) => id === state.selectedId);
      const what = `${state.selectedId} ${state.mode}`;
      const version = [
        row?.status,
        row?.detail,
        revisions.get(state.selectedId ?? ''),
        // All but the logs show ages, which move on by themselves.
        mode?.startsAtEnd || Math.floor(Date.now() / CLOCK_MS),
      ].join();
      const isStale = what !== shown.what || (version !== shown.version && performance.now() >= shown.againAt);
      if (mode && state.selectedId && isStale && showsDetail(state, terminal.size())) {
        const began = performance.now();
        state.detail = await detailLines(mode, state.selectedId, options);
        drawn = '';
        if (what !== shown.what) state.scroll = mode.startsAtEnd ? Infinity : 0;
        // A large transcript is read again less often, so that keys still answer.
        shown = { what, version, againAt: performance.now() + 5 * (performance.now() - began) };
      }
      const frame = JSON.stringify([terminal.size(), Math.floor(Date.now() / CLOCK_MS)]);
      if (frame !== drawn) {
        const screen = screenOf(state, terminal.size());
        maxScroll = screen.maxScroll;
        terminal.draw(screen.lines);
      }
      drawn = frame;
      await alarm.sleep(lookAt - performance.now());
    }
  } finally {
    timer.close();
    terminal.close();
  }
}

/** The selection stays with its session as rows move. An open one stays open even after it has ended. */
function update(state: State, now: State['list']): void {
  const at = state.list.sessions.findIndex(({ id }) => id === state.selectedId);
  state.list = now;
  if (state.isOpen || now.sessions.some(({ id }) => id === state.selectedId)) return;
  state.selectedId = now.sessions[Math.max(0, Math.min(at, now.sessions.length - 1))]?.id;
}

function handle(state: State, key: string, maxScroll: number, pageRows: number): void {
  const steps: Record<string, number> = {
    up: -1,
    down: 1,
    'page-up': -pageRows,
    'page-down': pageRows,
    first: -1e9,
    last: 1e9,
  };
  const step = steps[key];
  const { sessions } = state.list;
  if (key === 'mode') state.mode = (state.mode + 1) % MODES.length;
  else if (key === 'open' || key === 'back') state.isOpen = !state.isOpen && state.selectedId !== undefined;
  else if (step !== undefined && state.isOpen) {
    const scroll = Math.max(0, Math.min(state.scroll, maxScroll) + step);
    state.scroll = scroll >= maxScroll && step > 0 ? Infinity : scroll;
  } else if (step !== undefined) {
    const at = sessions.findIndex(({ id }) => id === state.selectedId);
    state.selectedId = sessions[Math.max(0, Math.min(sessions.length - 1, at + step))]?.id;
  }
}
