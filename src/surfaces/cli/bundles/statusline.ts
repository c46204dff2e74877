import { statusLine } from '../../../features/cost/statusline-text.ts';
import { statusOf } from '../../../features/cost/statusline.ts';
import { errorMessage } from '../../../io/failure.ts';
import { readStdin } from '../../../io/input.ts';
import { writeOut } from '../../../io/output.ts';
import { redact } from '../../../text/redact.ts';
import { oneLine } from '../../../text/safe.ts';
import { runnerOf } from '../bundle.ts';

export const run = runnerOf({
  async statusline(options) {
    const status = await readStdin()
      .then((stdin) => statusOf(stdin, options))
      .catch((error: unknown) => ({ waiting: [], problem: errorMessage(error) }));
    const line = statusLine(status);
    writeOut(`${oneLine(status.waiting.length > 0 ? redact(line).text : line)}\n`);
  },
});
