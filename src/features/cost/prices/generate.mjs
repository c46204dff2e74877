// Writes generated-models.ts from a public data set. Run it with `npm run prices`.
import { execSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { transformSync } from 'esbuild';

const [NAME, VERSION] = ['@pydantic/genai-prices', '0.1.13'];
/** The makers' own prices, for the models that coding agents run on. */
const PROVIDERS = {
  anthropic: /^claude-(?:3-[57]|[a-z]{4})/,
  openai: /^(?:gpt-(?:4o(?:-mini)?$|4\.1|[5-9]|oss-\d)|o\d|codex)/,
  google: /^gemini-[2-9]/,
  deepseek: /./,
  'x-ai': /^grok-(?:[3-9]|code|build)/,
  moonshotai: /^kimi/,
  mistral: /^(?:codestral|devstral|mistral-(?:large|medium))/,
  zai: /./,
  zhipuai: /^GLM-(?:4\.[5-9]|[5-9])/,
  minimax: /^minimax-m/i,
};
const NOT_FOR_CODE = /image|tts|live|audio|research|:free/;
const COLUMNS = ['input', 'output', 'cache_read', 'cache_write', 'cache_write_1h'];

const folder = mkdtempSync(join(tmpdir(), 'prices-'));
execSync(`npm install --ignore-scripts --prefix . ${NAME}@${VERSION}`, { cwd: folder });
const { findProvider } = createRequire(join(folder, 'index.js'))(NAME);
const licence = readFileSync(join(folder, 'node_modules', NAME, 'LICENSE'), 'utf8');
rmSync(folder, { recursive: true });

const { code } = transformSync(readFileSync(join(import.meta.dirname, 'model-ids.ts'), 'utf8'), { loader: 'ts' });
const { plainId } = await import(`data:text/javascript,${encodeURIComponent(code)}`);

const models = Object.entries(PROVIDERS).flatMap(([providerId, wanted]) =>
  findProvider({ providerId }).models.filter(
    ({ id, prices }) => wanted.test(id) && !NOT_FOR_CODE.test(id) && rulesOf(prices).length > 0,
  ),
);
// A name belongs to the model whose id it is, before one that only matches it.
const owners = new Map();
for (const namesOf of [({ id }) => [id], ({ match }) => literalsIn(match)])
  for (const model of models)
    for (const name of namesOf(model).map(plainId))
      if (/\d|-/.test(name) && !/[@:]|-$/.test(name) && !owners.has(name)) owners.set(name, model);

const rows = models.flatMap((model) => {
  const names = [...owners].flatMap(([name, owner]) => (owner === model ? name : []));
  return names.length > 0 ? `${JSON.stringify([names.join(' '), ...rulesOf(model.prices)])},` : [];
});
writeFileSync(
  join(import.meta.dirname, 'generated-models.ts'),
  `// Written by generate.mjs from ${NAME} ${VERSION}, under the MIT licence. ${/^Copyright.*/m.exec(licence)[0]}
import type { PricedModel } from './rules.ts';

export const GENERATED_MODELS: PricedModel[] = [
${rows.join('\n')}
];
`,
);

/** A prefix counts only as a whole name, so that a newer model is never taken for an older one. */
function literalsIn({ or, and, equals, starts_with: start, contains }) {
  return (or ?? and)?.flatMap(literalsIn) ?? [equals ?? start ?? contains ?? []].flat();
}

function rulesOf(given) {
  let from;
  return (Array.isArray(given) ? given : [{ prices: given }]).flatMap(({ constraint = {}, prices }) => {
    if (!prices.input_mtok || !prices.output_mtok) return [];
    // Peak hours have no date of their own, and belong to the price before them.
    from = constraint.start_date ? new Date(constraint.start_date).toJSON().slice(0, 10) : from;
    const hours = constraint.start_time && [constraint.start_time.slice(0, 5), constraint.end_time.slice(0, 5)];
    return [undefined, ...(prices.input_mtok.tiers ?? []).map(({ start }) => start)].map((above) => {
      const [input, output, read = input, write = input, hour = write] = COLUMNS.map((column) => {
        const price = prices[`${column}_mtok`];
        return price?.tiers?.findLast(({ start }) => start <= above)?.price ?? price?.base ?? price;
      });
      return { usd: [input, output, read, write, hour], above, from, hours };
    });
  });
}
