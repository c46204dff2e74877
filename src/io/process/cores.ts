import { lazy } from '../lazy.ts';

export const countCores = lazy(() => process.getBuiltinModule('node:os').availableParallelism());
