// Estimates tokens from characters.

const CJK = /[\u3000-\u9fff\uac00-\ud7af\uf900-\ufaff]+/g;

/** Characters in a token: of most scripts, and of Chinese, Japanese and Korean. */
export type Density = [plain: number, cjk: number];

export function densityOf(model: string): Density {
  if (/claude/i.test(model)) return [2.45, 0.59];
  return /deepseek/i.test(model) ? [3.24, 0.94] : [3, 1];
}

export function tokensIn(text: string, [plain, dense]: Density): number {
  let cjk = 0;
  for (const run of text.match(CJK) ?? []) cjk += run.length;
  return (text.length - cjk) / plain + cjk / dense;
}

export function newlinesIn(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count += 1;
  return count;
}
