// Markdown's leaf directives, such as `::git-commit{cwd="/shop"}`, which an agent writes for its client to draw.
import { inline } from './inline.ts';
import { el, type Markup } from './markup.ts';

const DIRECTIVE = /^ {0,3}::([a-z][\w-]*)\{(.*)\} *$/;
const ATTRIBUTE = /\b(\w{1,40})=(?:"((?:[^"\\]|\\.)*)"|([^\s"]+))/g;

export function renderDirective(line: string): Markup | undefined {
  const [, name, attributes = ''] = DIRECTIVE.exec(line) ?? [];
  if (!name) return undefined;
  const fields = [...attributes.matchAll(ATTRIBUTE)].map(([, key, quoted = '', bare]) => [
    el('span.meta', {}, ` ${key}: `),
    inline(bare ?? quoted.replaceAll('\\"', '"')),
  ]);
  return el(
    'p',
    {},
    el('span.badge', {}, name.replaceAll('-', ' ')),
    fields.length > 0 ? fields : attributes && ` ${attributes}`,
  );
}

/** For an excerpt on one line, whose end may cut a directive short. */
export function dropDirectives(text: string): string {
  return text.replace(/(?<!\S)::[a-z][\w-]*\{[^}]*\}?/g, '');
}

/** Those about git only repeat what its commands show, and another agent might write them again. */
export function dropGitDirectives(reply: string): string {
  return reply.replace(/^::git-[\w-]+\{.*\} *$\n?/gm, '').trimEnd();
}
