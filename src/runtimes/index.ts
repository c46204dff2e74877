import { claudeCode } from './claude-code/index.ts';
import { codex } from './codex/index.ts';
import { cursor } from './cursor/index.ts';
import type { Runtime } from './runtime.ts';

export const RUNTIMES: readonly Runtime[] = [claudeCode, codex, cursor];

export function runtimeNamed(name: string): Runtime | undefined {
  return RUNTIMES.find((runtime) => runtime.name === name);
}
