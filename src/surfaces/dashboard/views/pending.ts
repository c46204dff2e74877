// What a waiting session asks of its user.
import type { RosterEntry } from '../../../features/status/roster.ts';
import { describeCall } from '../../../features/turns/files-text.ts';
import type { Edit, ToolCall } from '../../../runtimes/events.ts';
import type { Session } from '../../../runtimes/runtime.ts';
import { readSession } from '../../../sessions/read.ts';
import { Excerpts } from '../../../text/excerpts.ts';
import { shortPath } from '../../../text/layout.ts';
import { hunksBetween, hunksText, parseHunks } from '../../../work/edits/hunks.ts';
import { findCallSecrets } from '../../../work/secrets/call-secrets.ts';
import type { Step } from '../../../work/timeline/step.ts';
import type { Pending } from '../types.ts';

/** The list of sessions finds no waiting call further from the end than this. */
const TAIL_BYTES = 4 << 20;
const CONTEXT_LINES = 3;

export function pendingOf({ row, session, turnState }: RosterEntry, noRedact?: boolean): Pending | null {
  if (row.status !== 'waiting') return null;
  const { question, pendingSteps } = turnState;
  const excerpts = new Excerpts({ noRedact });
  const masked = (text = '') => excerpts.whole(text);
  const steps = question ? [] : pendingSteps;
  const calls = readEditingCalls(session, steps);
  return {
    plan: question?.plan === undefined ? null : masked(question.plan),
    questions: (question?.plan === undefined ? (question?.questions ?? []) : []).map(({ text, options }) => ({
      text: masked(text),
      options: options.map(({ label, description }) => ({ label: masked(label), description: masked(description) })),
    })),
    calls: steps.map((step) => {
      const call = calls.get(step.callId);
      const edits = call?.content?.kind === 'edits' ? call.content.edits : [];
      const secrets = findCallSecrets(call, {});
      return {
        tool: step.name,
        text: masked(describeCall(step, session.cwd, '\n')),
        edits: edits.map((edit) => ({
          path: masked(shortPath(edit.path, session.cwd)),
          patch: excerpts.whole(writePatch(edit), secrets),
        })),
      };
    }),
  };
}

/** By id. A step does not keep the text of an edit that has yet to be made. */
function readEditingCalls(session: Session, steps: Step[]): Map<string, ToolCall> {
  const ids = new Set(steps.filter(({ toolClass }) => toolClass === 'write').map(({ callId }) => callId));
  const calls = new Map<string, ToolCall>();
  if (ids.size === 0) return calls;
  return readSession(
    session,
    () => ({
      wants: { tools: true, nestedCalls: true },
      add: (event) => void (event.kind === 'tool-call' && ids.has(event.callId) && calls.set(event.callId, event)),
      finish: () => calls,
    }),
    session.size > TAIL_BYTES ? { tailBytes: TAIL_BYTES } : {},
  ).value;
}

/** With no line numbers, since the call does not say where in its file the text lies. */
function writePatch({ removed = '', added, hunks }: Edit): string {
  const found = hunks ? parseHunks(hunks) : hunksBetween(removed, added, CONTEXT_LINES);
  return hunksText(found.map(({ lines }) => ({ start: undefined, lines })));
}
