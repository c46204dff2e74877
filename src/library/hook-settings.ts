import { readText } from '../io/files.ts';
import type { Runtime } from '../runtimes/runtime.ts';
import type { Context } from '../sessions/context.ts';

/** Whether a host's settings name our hook. */
export function hasHooks({ ownHome, env, project }: Context, runtime: Runtime): boolean {
  const files = runtime.host?.settingsFiles(runtime.store(ownHome, env), project.path) ?? [];
  return files.some((path) => /session-observer.{0,200} hook /.test(readText(path) ?? ''));
}
