// To add a tool, add a row to its language's table. The first row that matches a command is the one, and the task
// runners come first.
import { GO } from './go.ts';
import { JAVASCRIPT } from './javascript.ts';
import { MANAGED } from './managed.ts';
import { NATIVE } from './native.ts';
import { PYTHON } from './python.ts';
import { RUST } from './rust.ts';
import { SCRIPTING } from './scripting.ts';
import type { CheckTool } from './tool.ts';

export const TOOLS: CheckTool[] = [...JAVASCRIPT, ...PYTHON, ...GO, ...RUST, ...SCRIPTING, ...NATIVE, ...MANAGED];
