// The lines of a command's output that bear on a verdict. The output itself is not kept.
import { detach } from '../../io/bytes/strings.ts';
import { keepEnds, splitOutput } from '../../text/output-lines.ts';
import { unmaskedStart } from '../../text/unmasked.ts';
import type { CheckLine } from './runs.ts';
import { BROKEN_OFF, LIKELY_FAILURE, MISSING_PATH, NEVER_STARTED } from './tools/any-tool.ts';
import { TOOLS } from './tools/index.ts';
import { TASK_RUNNERS } from './tools/task-runners.ts';
import type { CheckTool } from './tools/tool.ts';

const END_CHARS = 200_000;
const LINE_CHARS = 500;
/** Tools begin and sum up within this many lines of an end. Between those, only lines with a telling word are read. */
const [FIRST_LINES, LAST_LINES] = [6, 14];
const TELLING =
  /[Ff]ail|FAIL|[Ee]rror|ERROR|[Pp]ass|PASS|\b(?:ok|OK)\b|[Ss]ucce|SUCCE|panic|not found|issue|\.(?:go|py)\b|threshold|[Rr]etry|\d (?:test|example|run|file)|[Tt]ests|TESTS|[✖✘×✓]|\*\*\*|!!!|\] \$ |Finished|NO-SOURCE|skipped|up to date|\b[Nn]o(?:thing)? [a-zP]|1\.\.0/;
const FAILING = /fail|Fail|FAIL/;
const CLOSING_CHARS = 150;
const KEPT_LINES = 12;
const KEPT_SIGNS = 200;
/** What task runners and `grep -n` put before a line. */
const PREFIX = String.raw`^(?:\[[\w:./@ -]{1,60}\] |[\w@/.-]{1,60}[: ](?:test|lint|build|check|typecheck)[\w:-]{0,30}: |\d{1,6}[:-])?[ \t]{0,40}(?![ \t])`;
/** What a package manager prints before a script, and what a client prints for no output. */
const BANNER =
  /^(?:(?:\[[\w:-]+\] )?[>$] .*|npm (?:warn|notice).*|yarn run v.*|(?:Done|Finished) in .*|go: downloading .*|\(\w+ completed with no output\)|\(no output\)|Shell cwd was reset .*|Exit code \d+)$/;
const ANNOUNCEMENT = /^(?:\[([\w:.-]{1,60})\] \$ (.*)|> \S+@\S* ([\w:.-]+).*|[>$] (.*))$/gm;
const RETRY = /.{0,80}\b(?:retrying|trying again|rerunning)\b.{0,60}$/;

export interface Sign {
  says: 'passed' | 'failed' | 'empty' | 'likely-failure' | 'never-started' | 'missing-path' | 'broken-off' | 'retry';
  /** Not masked. */
  line: string;
  /** The tools that print such a line. */
  tools: CheckTool[];
}

const patterns = new Map<RegExp, RegExp>();

export class OutputSigns {
  /** In the order of the output. Of very many, only the first of each kind and the last are kept. */
  signs: Sign[] = [];
  /** The tasks and the command lines that a task runner said it would run. */
  readonly announcedTasks: string[] = [];
  readonly announcedLines: string[] = [];
  lineCount = 0;
  /** Its last lines that say anything. */
  lastLines: string[] = [];
  lastLine = '';
  /** The client recorded only a part. */
  isCut = false;

  /** `isSettled`: the exit code shows a pass, so only a telling word could change the verdict. */
  add(output: string, line: CheckLine, isSettled: boolean): void {
    const ends = keepEnds(output, END_CHARS);
    if (isSettled && saysNothing(ends)) return;
    const lines = splitOutput(ends);
    const text = lines
      .filter(
        (each, at) => at < FIRST_LINES || at >= lines.length - LAST_LINES || TELLING.test(each.slice(0, LINE_CHARS)),
      )
      .map((each) => unmaskedStart(each, LINE_CHARS))
      .join('\n');
    this.signs = thinOut([...this.signs, ...signsIn(text, line)]);
    if (line.runs.some(({ isTask }) => isTask)) this.noteAnnouncements(text);
    this.lineCount += text.trim() ? lines.length : 0;
    this.lastLine = kept(lines.at(-1) ?? '') || this.lastLine;
    const said = lines.slice(-3 * KEPT_LINES).filter((each) => each.trim() && !BANNER.test(each));
    this.lastLines = [...this.lastLines, ...said.slice(-KEPT_LINES).map(kept)].slice(-KEPT_LINES);
  }

  saying(says: Sign['says']): Sign[] {
    return this.signs.filter((sign) => sign.says === says);
  }

  private noteAnnouncements(text: string): void {
    for (const [, task, command, script = task, plain = command] of text.matchAll(ANNOUNCEMENT)) {
      if (script && this.announcedTasks.length < KEPT_SIGNS) this.announcedTasks.push(detach(script));
      if (plain && this.announcedLines.length < KEPT_LINES) this.announcedLines.push(detach(plain));
    }
  }
}

/** Quicker than reading it: it announces no task, sums nothing up at its end, and never speaks of failing. */
function saysNothing(output: string): boolean {
  return !/^\s*[>$] /.test(output) && !TELLING.test(output.slice(-CLOSING_CHARS)) && !FAILING.test(output);
}

/** A line that names only known tools is read with their patterns alone. A task can print those of any. */
function signsIn(text: string, { runs }: CheckLine): Sign[] {
  const named = new Set(runs.flatMap(({ tool }) => tool ?? []));
  const tools = runs.every(({ isTask }) => !isTask) ? [...named] : [...TOOLS, ...TASK_RUNNERS];
  const found = new Map<string, Sign & { at: number }>();
  const isNamedToolsFailure = (at: number) =>
    found.get(`failed ${at}`)?.tools.some((tool) => named.has(tool) && !TASK_RUNNERS.includes(tool));
  const note = (says: Sign['says'], pattern: RegExp, tool?: CheckTool) => {
    for (const { 0: line, index: at } of text.matchAll(pattern)) {
      if (says === 'likely-failure' && isNamedToolsFailure(at)) continue;
      const sign = found.get(`${says} ${at}`) ?? { says, line: kept(line), tools: [], at };
      if (tool) sign.tools.push(tool);
      found.set(`${says} ${at}`, sign);
    }
  };
  for (const says of ['passed', 'failed', 'empty'] as const) {
    const sources = tools.filter((tool) => says !== 'failed' || !tool.isFailureCommon || named.has(tool));
    for (const tool of sources) if (tool[says]) note(says, linePattern(tool[says]), tool);
  }
  note('likely-failure', linePattern(LIKELY_FAILURE));
  note('never-started', linePattern(NEVER_STARTED));
  note('missing-path', linePattern(MISSING_PATH));
  note('broken-off', linePattern(BROKEN_OFF));
  note('retry', linePattern(RETRY, 'i'));
  return [...found.values()].sort((a, b) => a.at - b.at);
}

function linePattern(pattern: RegExp, flags = ''): RegExp {
  const whole = patterns.get(pattern) ?? new RegExp(`${PREFIX}(?:${pattern.source}).*`, `gm${flags}`);
  patterns.set(pattern, whole);
  return whole;
}

function thinOut(signs: Sign[]): Sign[] {
  if (signs.length <= KEPT_SIGNS) return signs;
  const counts = new Map<string, number>();
  return signs.filter(({ says }, at) => {
    counts.set(says, (counts.get(says) ?? 0) + 1);
    return at >= signs.length - KEPT_SIGNS / 2 || (counts.get(says) ?? 0) <= KEPT_LINES;
  });
}

function kept(line: string): string {
  return detach(unmaskedStart(line.trim(), LINE_CHARS));
}
