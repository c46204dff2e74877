import type { Shown, ToolBrief } from '../library/show.ts';
import { ageSince, field, fileLines } from './parts.ts';

export function shownLines(shown: Shown): string[] {
  const { name, id, status, statusSince, waitingFor, evidence, goal, task, cwd, branch, mode } = shown;
  const warnings = shown.warnings.map((warning) => `Warning: ${warning}`);
  const state = `${status}${waitingFor ? ` (${waitingFor})` : ''} for ${ageSince(statusSince)}`;
  if (mode === 'summary') return [`${id}: ${shown.summary}`, ...warnings];
  if (mode === 'brief') {
    const parts = [
      task && `asked: ${task}`,
      shown.lastAssistantMessage && `said: ${shown.lastAssistantMessage}`,
      shown.pendingQuestion && `asks: ${shown.pendingQuestion}`,
    ];
    return [
      [`${name} (${id}) ${state}`, ...parts, ...shown.pendingTools.map(({ text }) => `running: ${text}`)]
        .filter(Boolean)
        .join(' | '),
      ...warnings,
    ];
  }
  const toolLine = ({ text, status: ended }: ToolBrief) =>
    ended === 'error' || ended === 'pending' ? `${text} (${ended})` : text;
  const isNews =
    shown.detail &&
    !shown.pendingQuestion &&
    ![task, shown.lastAssistantMessage?.replace(/\s+/g, ' ')].some((text) =>
      text?.startsWith(shown.detail.slice(0, 100)),
    );
  return [
    ...field('Session', `${name} (${id})`),
    ...field('Status', [`${state}, going by its ${evidence}`, isNews ? shown.detail : '']),
    ...field('Project', cwd && `${cwd}${branch ? ` on ${branch}` : ''}`),
    ...field('Goal', goal === task ? null : goal),
    ...field('Task', task),
    ...field('Prompt', shown.lastUserMessage === task ? null : shown.lastUserMessage),
    ...field('Reply', shown.lastAssistantMessage),
    ...field('Question', shown.pendingQuestion),
    ...field('Tools', shown.recentTools.map(toolLine)),
    ...field('Files', fileLines(shown.files, cwd)),
    ...field(
      'Agents',
      shown.subagents.map((child) => `${child.name} (${child.id}) ${child.status}`),
    ),
    ...warnings,
  ];
}
