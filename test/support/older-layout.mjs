// Claude Code's records with their keys in the order of early 2.1 versions, which wrote progress records where attachments are now.
import { jsonl } from './home.mjs';

export function inOlderLayout(text) {
  return jsonl(
    text
      .trim()
      .split('\n')
      .map((line, at) => olderRecord(JSON.parse(line), at)),
  );
}

function olderRecord(record, at) {
  const { parentUuid, isSidechain, userType, cwd, sessionId, version, gitBranch, ...rest } = record;
  const { entrypoint: _entrypoint, promptId: _promptId, attachment, ...body } = rest;
  const { uuid, timestamp } = body;
  if (!uuid) return record;
  const head = {
    parentUuid,
    isSidechain,
    userType,
    cwd,
    sessionId,
    version,
    gitBranch,
    slug: at % 3 ? 'a-b' : undefined,
  };
  if (!attachment) return { ...head, ...body, sourceToolAssistantUUID: body.toolUseResult && parentUuid };
  const [data, end] =
    at % 2
      ? [
          { type: 'bash_progress', output: attachment.content },
          { uuid, timestamp },
        ]
      : [
          { type: 'hook_progress', hookEvent: at % 20 ? 'PostToolUse' : 'Stop' },
          { timestamp, uuid },
        ];
  return { ...head, type: 'progress', data, toolUseID: 'call', ...end };
}
