#!/usr/bin/env node
// Built from src/ by build.mjs. Do not edit.
import core from './core.mjs';

process.exitCode = await core(import.meta.url).probe().run(process.argv.slice(2));
