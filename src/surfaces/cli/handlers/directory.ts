import { print } from '../../../commands/print.ts';
import { forget, register, tag, untag } from '../../../target/tags.ts';
import type { Handler } from '../bundle.ts';

export const directoryHandlers: Record<string, Handler> = {
  async tag({ operands: [selector, name = ''] = [], ...options }) {
    print(options, await tag({ ...options, selector }, name), ({ id, movedFrom }) => [
      `${name} is now ${id}${movedFrom ? `, and no longer ${movedFrom}` : ''}.`,
    ]);
  },
  async untag({ operands: [name = ''] = [], ...options }) {
    print(options, await untag(options, name), ({ id }) => [`${name} no longer names ${id}.`]);
  },
  async register({ operands: [given = '', file = ''] = [], ...options }) {
    print(options, await register(options, given, file), ({ id, path }) => [`${id} is read from ${path}.`]);
  },
  async forget({ operands: [given = ''] = [], ...options }) {
    print(options, await forget(options, given), ({ id }) => [`Forgot ${id}. Its transcript is untouched.`]);
  },
};
