import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './home.mjs';

export const PAGES = [
  'README.md',
  'SKILL.md',
  'fixtures/README.md',
  ...readdirSync(join(ROOT, 'references'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `references/${name}`),
];
