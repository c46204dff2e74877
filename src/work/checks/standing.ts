// How the checks stand. A failure stands until a run that is known to repeat it passes.
import { isUnder } from '../../io/paths/paths.ts';
import { pathKey } from '../../io/paths/spelling.ts';
import type { Account, CheckRun, Moment } from '../account.ts';
import type { Masks } from '../masks.ts';
import { isScratch } from '../places.ts';
import type { Invocation } from '../shell/invocation.ts';
import type { Step } from '../timeline/step.ts';
import { TASK_PROGRAMS } from './other-runs.ts';
import { repeats, toolId } from './repeats.ts';
import { GIT_HOOK, type Run } from './runs.ts';
import { dropDots, isNarrow, scopeKey } from './scope.ts';
import type { JudgedRun } from './verdict.ts';

/** A run is compared with its own last run, and with this many others that it does not replace. */
const MOST_COMPARED = 200;
const RECENT_RUNS = 60;
const LOOP_FAILURES = 5;
const RUNS_TASKS = new RegExp(`^(?:${TASK_PROGRAMS})(?: |$)`);
const TEMPORARY_VARIABLE = / > \W*(?:env:)?(?:tmpdir|temp|tmp)\b|\bmktemp\b/i;

type Identity = Pick<CheckRun, 'key' | 'scope' | 'tool' | 'words'>;

export class StandingChecks {
  private readonly account: Account;
  private readonly masks: Masks;
  private readonly identities = new WeakMap<Run, Identity>();
  /** The standing runs of each check. A failure can stand beside a later run of unknown verdict. */
  private readonly byKey = new Map<string, CheckRun[]>();

  constructor(account: Account, masks: Masks) {
    this.account = account;
    this.masks = masks;
    for (const run of account.checks) this.byKey.set(run.key, [...(this.byKey.get(run.key) ?? []), run]);
  }

  identify(run: Run): Identity {
    const known = this.identities.get(run);
    if (known) return known;
    const { masks } = this;
    const { name, place, paths, filters, narrowing, widening, selecting } = run.scope;
    const { program, script = program, args } = run.invocation;
    const list = (texts: string[]) => texts.map(masks.word);
    const scope = {
      name: masks.word(name),
      place: masks.word(place),
      paths: list(paths),
      filters: list(filters),
      narrowing: list(narrowing),
      widening: list(widening),
      selecting: list(selecting),
    };
    const words = name.startsWith(GIT_HOOK)
      ? `the hook of git ${args[0]}`
      : masks.line([script, ...args].join(' '), 200);
    const identity = { key: scopeKey(scope), scope, tool: toolId(run.tool), words };
    this.identities.set(run, identity);
    return identity;
  }

  add(judged: JudgedRun, step: Step, { turn, ref, at }: Moment): void {
    const { account, masks } = this;
    const { verdict, rule, kinds, isInDoubt, summary, failedParts } = judged;
    if (rule === 'never-started') return;
    const { key, scope, tool, words } = this.identify(judged.run);
    const time = Date.parse(step.at ?? '') || undefined;
    const same = this.byKey.get(key) ?? [];
    const streak = verdict === 'failed' ? this.extendStreak(same, ref, time) : undefined;
    const run: CheckRun = {
      turn,
      ref,
      at,
      key,
      scope,
      tool,
      kinds,
      isSlight: judged.run.tool?.isSlight === true,
      isAside: isScratch(judged.run.invocation.folder ?? '', account.project) || TEMPORARY_VARIABLE.test(scope.place),
      verdict,
      isInDoubt,
      command: masks.text(step.command ?? '', 300),
      words,
      summary: summary === undefined ? null : masks.line(summary, 160),
      failedParts: failedParts && masks.line(failedParts, 600),
      subagent: step.subagent,
      time,
      streak,
    };
    if (streak && streak.count >= LOOP_FAILURES) account.loops[`${streak.ref} ${words}`] = run;
    this.replaceBy(run, judged, same);
    account.checks.push(run);
    this.byKey.set(key, [...(this.byKey.get(key) ?? []), run]);
    account.recentRuns = [...account.recentRuns.filter((each) => each.key !== key).slice(1 - RECENT_RUNS), run];
    account.hasRunTests ||= verdict !== 'empty' && kinds.includes('tests');
    if (verdict !== 'empty' && account.required.length > 0)
      account.required = account.required.filter((each) =>
        each.run
          ? !repeats(judged, scope, each.run)
          : !kinds.some((kind) => kind === 'all' || each.kinds.includes(kind)),
      );
  }

  /** A commit or push that goes through has passed its hook. */
  clearHook(verb: 'commit' | 'push'): void {
    this.dropWhere(({ scope, verdict }) => verdict === 'failed' && scope.name === `${GIT_HOOK} ${verb}`);
  }

  /** A formatter that rewrites the files leaves nothing for its own check to find. A task can stand for any formatter. */
  clearFormat({ program }: Invocation): void {
    const mayBeItsCheck = ({ words }: CheckRun) =>
      words.includes(program) || RUNS_TASKS.test(program) || RUNS_TASKS.test(words);
    this.dropWhere((run) => run.verdict === 'failed' && run.kinds.join() === 'format' && mayBeItsCheck(run));
  }

  /** A test that was written only to try something out takes its failures with it when it is deleted. */
  dropTrials(path: string, since: number): void {
    const isOfIt = ({ scope }: CheckRun) =>
      isNarrow(scope) && scope.paths.some((each) => isUnder(pathKey(path), dropDots(each)));
    this.dropWhere((run) => run.verdict === 'failed' && run.at > since && isOfIt(run));
  }

  /** `same` are the standing runs of the check that has just failed. */
  private extendStreak(same: CheckRun[], ref: string, time: number | undefined): CheckRun['streak'] {
    const { files, project } = this.account;
    const earlier = same.find(({ verdict }) => verdict === 'failed')?.streak;
    if (earlier) return { ...earlier, count: earlier.count + 1 };
    return { count: 1, ref, time, isFromBeforeChanges: files.every(({ path }) => isScratch(path, project)) };
  }

  private replaceBy(run: CheckRun, judged: JudgedRun, same: CheckRun[]): void {
    const isDecided = run.verdict === 'passed' || run.verdict === 'failed';
    for (const earlier of same) if (isDecided || earlier.verdict === run.verdict) this.drop(earlier);
    if (!isDecided) return;
    this.dropWhere((earlier) => {
      if (earlier.verdict === 'empty') return earlier.kinds.some((kind) => run.kinds.includes(kind));
      // A failure in one part of a task says nothing of the others, which may not have been reached.
      const areTwoFailures = run.verdict === 'failed' && earlier.verdict === 'failed';
      return (!areTwoFailures || earlier.scope.name === run.scope.name) && repeats(judged, run.scope, earlier);
    });
  }

  private dropWhere(isGone: (run: CheckRun) => boolean): void {
    const { checks } = this.account;
    for (let at = checks.length - 1, kept = 0; at >= 0 && kept < MOST_COMPARED; at--) {
      const run = checks[at];
      if (run && isGone(run)) this.drop(run);
      else kept += 1;
    }
  }

  private drop(run: CheckRun): void {
    const { checks } = this.account;
    checks.splice(
      checks.findLastIndex(({ at }) => at === run.at),
      1,
    );
    this.byKey.set(run.key, this.byKey.get(run.key)?.filter((each) => each !== run) ?? []);
  }
}

/** The changes of code since a run that can bear on it: those in its project, or else in its folder. */
export function changesAfter({ at, scope: { place } }: CheckRun, { codeChanges, project }: Account): string[] {
  const folder = project !== null && (isUnder(place, project) || place.includes(' > ')) ? project : place;
  return codeChanges.flatMap((change) => (change.at > at && isUnder(change.path, folder) ? change.path : []));
}
