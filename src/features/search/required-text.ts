// The plain text that every match of a regular expression must hold, so that files without it need not be decoded.

/** An escape, a class, a quantifier or one character. The escapes that run on, such as `\x41`, take all that could be theirs. */
const TOKEN = /\\(?:[xu][\da-fA-F]*|c.?|k<[^>]*>|\d+|[^])|\[(?:\\[^]|[^\]\\])*\]|\{\d+(?:,\d*)?\}|[^]/g;
const LITERAL = /^(?:[^\\[(){}.*+?^$|\ud800-\udfff]|\\[^\w\ud800-\udfff])$/;

/** For each branch of the expression, its plain text, with a space for all else. What is inside a group is not looked at. */
export function requiredTexts(expression: string): string[] {
  const branches: string[][] = [[]];
  let depth = 0;
  for (const [token] of expression.matchAll(TOKEN)) {
    const chars = branches.at(-1) ?? [];
    if (token === '|' && depth === 0) {
      branches.push([]);
      continue;
    }
    if (token === '(') depth += 1;
    // The character before these may be absent.
    if (/^(?:[*?]|\{0)/.test(token)) chars.pop();
    chars.push(depth === 0 && LITERAL.test(token) ? token.slice(-1) : ' ');
    if (token === ')') depth -= 1;
  }
  return branches.map((chars) => chars.join(''));
}
