// The one parser of command lines. A line becomes the programs that it runs, each with the folder that it runs in.
import { joinPath } from '../../io/paths/paths.ts';
import { RecentMap } from '../../io/recent-map.ts';
import type { FileUse, ToolUse } from '../../runtimes/events.ts';
import type { Invocation } from './invocation.ts';
import { findPipelineStart } from './joints.ts';
import { programName, unwrap } from './launchers.ts';
import { findInnerLine, toPosixLine } from './posix-line.ts';
import { asArgument, asAssigned } from './substitutions.ts';
import { MAX_PATH_CHARS, Variables } from './variables.ts';
import { splitTokens, type Token, type Word } from './words.ts';

const MAX_NESTING = 3;
/** Each has a folder of its own, so memory would grow far faster than the line. */
const MAX_INVOCATIONS = 5000;
const UNKNOWN_SCRIPT = 'sh';
const JOINTS = new Set(['&&', '||', ';', '&', '|', '|&', '\n']);
const KEYWORDS = new Set('then do else elif ! if while until for { } done fi esac'.split(' '));
/** Inside these, a program may run any number of times, and its exit code is not the line's. */
const BLOCK_STARTS = new Set('if while until for'.split(' '));
/** Agents repeat their commands. */
const parsed = new RecentMap<string, Invocation[]>(200);

type Place = Pick<Invocation, 'folder' | 'place'>;
/** What a subshell changes only for itself. */
type Shell = { here: Place; hasPipefail: boolean };

/** The result is shared, and must not be changed. */
export function parseCall(call: Pick<ToolUse, 'command' | 'syntax'>, folder: string | undefined): Invocation[] {
  const key = `${call.syntax} ${folder}\n${call.command}`;
  const invocations =
    parsed.get(key) ?? new LineParser({ folder, place: folder ?? '' }, 0).parse(toPosixLine(call, folder));
  parsed.set(key, invocations);
  return invocations;
}

/** Where a call's relative paths start. */
export function folderOfCall({ cwd }: ToolUse, sessionCwd: string | undefined): string | undefined {
  return cwd === undefined || cwd === sessionCwd ? sessionCwd : pathIn(sessionCwd, cwd);
}

export function pathIn(folder: string | undefined, path: string | undefined): string | undefined {
  return !path || path.length + (folder?.length ?? 0) > MAX_PATH_CHARS ? undefined : joinPath(folder, path);
}

/** With absolute paths. Nothing if its folder is unknown, or it is a device. */
export function locate<Use extends FileUse>(use: Use, folder: string | undefined): Use[] {
  const path = pathIn(folder, use.path);
  if (path === undefined || path.startsWith('/dev/')) return [];
  return [use.movedTo === undefined ? { ...use, path } : { ...use, path, movedTo: pathIn(folder, use.movedTo) }];
}

class LineParser {
  private readonly found: Invocation[] = [];
  private readonly depth: number;
  private readonly variables: Variables;
  /** The groups and blocks that are open: where each began, and for a subshell what to return to. */
  private readonly open: { from: number; isBlock: boolean; isFallback: boolean; returnsTo?: Shell }[] = [];
  private readonly pushed: Place[] = [];
  private here: Place;
  private hasPipefail: boolean;
  private before: Place | undefined;
  /** Where the group began that has just been closed. */
  private closedFrom: number | undefined;

  /** `outer` is the line in which this one is a substitution. */
  constructor(place: Place, depth: number, outer?: LineParser) {
    this.here = place;
    this.depth = depth;
    this.variables = new Variables(place.folder, outer?.variables);
    this.hasPipefail = outer?.hasPipefail ?? false;
  }

  parse(line: string): Invocation[] {
    let tokens: Token[] = [];
    for (const token of [...splitTokens(line), { kind: 'operator', text: ';' } as const]) {
      const operator = token.kind === 'operator' ? token.text : '';
      const { here, hasPipefail } = this;
      if (operator === '(') this.openGroup(false, { here, hasPipefail });
      else if (operator === ')' || JOINTS.has(operator)) {
        this.command(tokens, operator === '\n' || operator === ')' ? ';' : operator.replace('|&', '|'));
        // The patterns of `case` close a bracket that none has opened.
        if (operator === ')' && this.open.at(-1)?.returnsTo) this.close();
        if (this.found.length > MAX_INVOCATIONS) return new LineParser(here, this.depth).parse(UNKNOWN_SCRIPT);
        tokens = [];
      } else tokens.push(token);
    }
    return this.found;
  }

  private isFallback(): boolean {
    return this.found.at(-1)?.joint === '||';
  }

  private openGroup(isBlock: boolean, returnsTo?: Shell): void {
    const isFallback = this.isFallback();
    this.open.push({ from: this.found.length, isBlock: isBlock || isFallback, isFallback, returnsTo });
  }

  private close(): void {
    const group = this.open.pop();
    this.here = group?.returnsTo?.here ?? this.here;
    this.hasPipefail = group?.returnsTo?.hasPipefail ?? this.hasPipefail;
    this.closedFrom = group?.from;
  }

  private command(tokens: Token[], joint: string): void {
    const keywords = leadingKeywords(tokens);
    for (const keyword of keywords) {
      if (keyword === '{' || BLOCK_STARTS.has(keyword)) this.openGroup(keyword !== '{');
      else if (/^(?:\}|fi|done)$/.test(keyword)) this.close();
    }
    const { words, ...shell } = this.splitRedirects(tokens.slice(keywords.length));
    const from = this.closedFrom;
    this.closedFrom = undefined;
    const scripts = this.depth < MAX_NESTING ? tokens.flatMap(({ substitutions = [] }) => substitutions) : [];
    if (from !== undefined && words.length === 0) {
      this.joinGroup(from, joint, shell);
      return this.enterArguments(scripts, from);
    }

    const { words: [program, ...args] = [], moves, launchers, settings } = unwrap(words);
    const isConditional = keywords.includes('!') || this.open.some(({ isBlock }) => isBlock);
    const onlyAssigns = !program && shell.redirects.length === 0;
    const assigned = onlyAssigns ? scripts.pop() : undefined;
    // Codex takes a patch as it stands, without a shell.
    if (program?.text !== 'apply_patch') this.enterArguments(scripts, this.found.length);
    const isJoined = assigned !== undefined && this.enterAssigned(assigned, joint, isConditional);
    if (keywords.includes('for')) return this.variables.forget(words.slice(0, 1));
    if (program?.text === 'read') this.variables.forget(args);
    if (!program || program.text === 'export') this.variables.assign(words, isConditional);
    // An assignment matters only where it hides the exit code before it.
    if (onlyAssigns && (isJoined || words.length === 0 || this.found.length === 0)) return;
    const { folder, place } = moves.reduce(moveTo, this.here);
    const invocation: Invocation = {
      program: programName(program?.text ?? ''),
      args: args.map(({ text }) => text),
      values: args.map(({ text, isLiteral }) => (isLiteral ? text : undefined)),
      folder,
      place,
      script: program?.text.includes('/') ? program.text : undefined,
      launchers,
      settings,
      joint,
      isConditional,
      isInFallback: this.open.some(({ isFallback }) => isFallback),
      hasPipefail: this.hasPipefail,
      ...shell,
    };
    if (!this.enterShell(invocation)) this.found.push(invocation);
    if (joint === '|' || joint === '&') return;
    if (invocation.program === 'set') this.followOptions(invocation);
    else this.followMove(invocation.program, args.at(-1));
  }

  private followOptions({ args, isConditional }: Invocation): void {
    const sign = args[args.indexOf('pipefail') - 1];
    if (sign !== undefined) this.hasPipefail = sign.startsWith('-') && !isConditional;
  }

  /** `sh -c SCRIPT`, or the like in another shell, is the invocations of its script. */
  private enterShell(outer: Invocation): boolean {
    const script = this.depth < MAX_NESTING && findInnerLine([outer.program, ...outer.values]);
    if (!script) return false;
    const from = this.found.length;
    for (const inner of new LineParser({ folder: outer.folder, place: outer.place }, this.depth + 1).parse(script))
      this.found.push({
        ...inner,
        launchers: [...outer.launchers, ...inner.launchers],
        settings: [...outer.settings, ...inner.settings],
        isConditional: inner.isConditional || outer.isConditional,
      });
    this.joinGroup(from, outer.joint, outer);
    return true;
  }

  /** They run before the pipeline of the command whose place is `at`. */
  private enterArguments(scripts: string[], at: number): void {
    let start = scripts.length > 0 ? findPipelineStart(this.found, at) : at;
    for (const script of scripts) {
      const inner = asArgument(this.parseInner(script), this.found[start - 1]?.joint);
      this.found.splice(start, 0, ...inner);
      start += inner.length;
      if (this.found.length > MAX_INVOCATIONS) return;
    }
  }

  /** False if nothing in the script matters. */
  private enterAssigned(script: string, joint: string, isConditional: boolean): boolean {
    const inner = asAssigned(this.parseInner(script), joint);
    for (const each of inner) each.isConditional ||= isConditional || this.isFallback();
    this.found.push(...inner);
    return inner.length > 0;
  }

  private parseInner(script: string): Invocation[] {
    return new LineParser(this.here, this.depth + 1, this).parse(script);
  }

  /** What follows a group follows its last invocation, and a pipe or redirect takes the output of all. */
  private joinGroup(from: number, joint: string, shell: Pick<Invocation, 'redirects' | 'isRedirected'>): void {
    const members = joint === '|' || shell.isRedirected ? this.found.slice(from) : [];
    for (const [at, member] of members.entries()) {
      member.isRedirected ||= shell.isRedirected;
      if (joint !== '|') continue;
      const isPipedWithin = member.joint === '|' || member.groupEndsAfter !== undefined;
      member.hasPipefail = this.hasPipefail && (member.hasPipefail || !isPipedWithin);
      if (at < members.length - 1) member.groupEndsAfter ??= members.length - 1 - at;
    }
    const last = this.found.length > from ? this.found.at(-1) : undefined;
    if (!last) return;
    if (joint !== ';') last.joint = joint;
    last.redirects = [...last.redirects, ...shell.redirects];
  }

  private followMove(program: string, target: Word | undefined): void {
    const { here } = this;
    if (program === 'pushd') this.pushed.push(here);
    if (program === 'popd') this.here = this.pushed.pop() ?? moveTo(here, { text: 'popd', isLiteral: false });
    if (program !== 'cd' && program !== 'pushd') return;
    if (target?.text === '-') this.here = this.before ?? moveTo(here, { text: '-', isLiteral: false });
    else this.here = moveTo(here, target ?? this.variables.expand({ text: '~', isLiteral: false }, here.folder));
    this.before = here;
  }

  private splitRedirects(tokens: Token[]) {
    const parts = { words: [] as Word[], redirects: [] as FileUse[], isRedirected: false, appends: false };
    let input: string | undefined;
    for (const [at, token] of tokens.entries()) {
      const before = tokens[at - 1];
      if (token.kind === 'heredoc') input = token.text;
      if (token.kind !== 'word') continue;
      const word = this.variables.expand(token, this.here.folder);
      const operator = before?.kind === 'operator' && !/>&[\d-]$/.test(before.text) ? before.text : undefined;
      if (operator === undefined) parts.words.push(word);
      else if (operator !== '<<<' && word.isLiteral)
        parts.redirects.push(
          ...locate({ path: word.text, action: operator === '<' ? 'read' : 'write' }, this.here.folder),
        );
      parts.isRedirected ||= operator?.includes('>') === true;
      parts.appends ||= operator?.includes('>>') === true;
    }
    return { ...parts, input };
  }
}

function leadingKeywords(tokens: Token[]): string[] {
  const end = tokens.findIndex(({ kind, text }) => kind !== 'word' || !KEYWORDS.has(text));
  return tokens.slice(0, end < 0 ? undefined : end).map(({ text }) => text);
}

function moveTo(from: Place, { text, isLiteral }: Word): Place {
  const folder = isLiteral ? pathIn(from.folder, text) : undefined;
  return { folder, place: folder ?? `${from.place.slice(-MAX_PATH_CHARS)} > ${text.slice(0, MAX_PATH_CHARS)}` };
}
