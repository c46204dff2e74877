#!/usr/bin/env node
// Built from src/ by build.mjs. Do not edit.
if (!process.getBuiltinModule) {
  console.error(`session-observer needs Node 20.19, or 22.13 or later, and this is ${process.version}.`);
  process.exit(1);
}
import core from './core.mjs';

process.exitCode = await core(import.meta.url).probe().run(process.argv.slice(2));
