// A session's timeline, with what a handoff needs of each tool call beyond that it happened.
import { detach } from '../../io/strings.ts';
import { openTodosOf } from '../../runtimes/decoding/plans.ts';
import type { SessionEvent, ToolResult } from '../../runtimes/events.ts';
import type { Session } from '../../runtimes/runtime.ts';
import { readSession } from '../../sessions/read.ts';
import { promptOf } from '../../sessions/requests.ts';
import { redact } from '../../text/redact.ts';
import { unmaskedEnd } from '../../text/unmasked.ts';
import type { Warning } from '../../text/warnings.ts';
import { filesOf, isStep, Timeline, type Step, type TimelineItem } from '../work/timeline/timeline.ts';
import { splitTurns } from '../work/timeline/turns.ts';
import { WorkTimeline } from '../work/timeline/work-timeline.ts';
import { isOnlyAboutHandoff } from './prose.ts';

const SEARCHED_CHARS = 20_000;
const COMMIT = /^\[[^\]\n]{1,200} ([\da-f]{7,40})\] (.{1,300})/gm;
const PULL_REQUEST = /https:\/\/[\w.-]{1,100}(?:\/[\w.-]{1,100}){2,6}\/(?:pull|merge_requests)\/\d+/g;
const MAKES_COMMIT = /\bgit\b.*\b(?:commit|cherry-pick|revert)\b/;
const OPENS_PULL_REQUEST = /\b(?:gh pr|glab mr) create\b|create_(?:pull|merge)_request/;
const PASSED = /^\s*(?:[✔✓√]|ok\b|PASS|(?:Error: )?Exit code \d+$)/;

/** The surest signs of a cause first. */
const TELLING = [
  /\b(?:\w*error|fatal|panic\w*|\w*exception)(?: ?\[\w+\]| \w+)?:/i,
  /\b(?:\w*error|fail\w*|fatal|not ok|cannot|denied|not found|no such|exception|panic\w*)\b/i,
];

export interface StepDetails {
  skill?: string;
  todos?: string[];
  /** The most telling line of a failure's output. */
  error?: string;
  commits?: { hash: string; subject: string }[];
  pullRequests?: string[];
}

export interface WorkRecord {
  items: TimelineItem[];
  turns: TimelineItem[][];
  /** Each item with the number of its turn. */
  numbered: [item: TimelineItem, turn: number][];
  details: Map<Step, StepDetails>;
  warnings: Warning[];
}

export function workRecordOf(session: Session): WorkRecord {
  const details = new Map<Step, StepDetails>();
  const noteDetails = (timeline: Timeline, event: SessionEvent) => {
    if (event.kind !== 'tool-call' && event.kind !== 'tool-result') return;
    const step = timeline.stepOf(event.callId);
    if (!step) return;
    const skill = event.kind === 'tool-call' && event.content?.kind === 'skill' ? event.content.name : undefined;
    const found = event.kind === 'tool-result' ? detailsIn(step, event) : { skill, todos: openTodosOf(event) };
    if (Object.values(found).some((value) => value !== undefined))
      details.set(step, { ...details.get(step), ...found });
  };
  const { value: items, warnings } = readSession(session, (history) => {
    const timeline = new WorkTimeline(history, session);
    return {
      wants: timeline.wants,
      add(event) {
        timeline.add(event);
        noteDetails(timeline, event);
      },
      finish: () => timeline.finish(),
    };
  });
  const turns = splitTurns(items);
  const numbered = turns.flatMap((turn, at) => turn.map((item): [TimelineItem, number] => [item, at + 1]));
  return { items, turns, numbered, details, warnings };
}

/** Without a last turn that only asks for the handoff. It answers no question, and its words are not the state. */
export function beforeHandingOver(record: WorkRecord): WorkRecord {
  const { items, turns, numbered } = record;
  const last = turns.at(-1) ?? [];
  const prompts = last.flatMap((item) => promptOf(item) ?? []);
  const hasWorked = last.filter(isStep).some((step) => filesOf(step).some(({ action }) => action !== 'read'));
  if (turns.length < 2 || hasWorked || !prompts.every(isOnlyAboutHandoff)) return record;
  return {
    ...record,
    items: items.slice(0, -last.length),
    turns: turns.slice(0, -1),
    numbered: numbered.slice(0, -last.length),
  };
}

function detailsIn({ command, name, refused }: Step, { output = '', failed }: ToolResult): StepDetails {
  const commits = MAKES_COMMIT.test(command?.slice(0, 2000) ?? '');
  const opens = OPENS_PULL_REQUEST.test(command ?? name);
  if (!failed && !commits && !opens) return {};
  const { text } = redact(unmaskedEnd(output, SEARCHED_CHARS));
  return {
    error: failed && !refused ? detach(mostTellingLine(text)) : undefined,
    commits: commits ? [...text.matchAll(COMMIT)].map(([, hash = '', subject = '']) => ({ hash, subject })) : undefined,
    pullRequests: opens ? (text.match(PULL_REQUEST) ?? undefined) : undefined,
  };
}

function mostTellingLine(output: string): string {
  const lines = output.split('\n').filter((line) => line.trim() && !PASSED.test(line));
  return TELLING.map((sign) => lines.find((line) => sign.test(line))).find(Boolean) ?? lines.at(-1) ?? '';
}
