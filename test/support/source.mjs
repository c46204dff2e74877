// Loads source modules, for the tests that the built scripts cannot show or would make too slow.
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { options } from '../../build.mjs';
import { Home, ROOT } from './home.mjs';

export async function loadSource(...paths) {
  const contents = paths.map((path) => `export * from './src/${path}';`).join('\n');
  const { outputFiles } = await build({ ...options, stdin: { contents, resolveDir: ROOT } });
  return import(pathToFileURL(new Home().write('source.mjs', outputFiles[0].text)));
}
