// Preloaded, it makes Linux look like macOS to our code: /proc cannot be read, and each try is an error.
const fs = require('node:fs');

Object.defineProperty(process, 'platform', { value: 'darwin' });
for (const name of Object.keys(fs).filter((each) => each.endsWith('Sync'))) {
  const original = fs[name];
  const guarded = (path, ...rest) => {
    if (!String(path).startsWith('/proc')) return original(path, ...rest);
    fs.writeSync(2, `${path} was used\n`);
    return process.exit(99);
  };
  fs[name] = Object.assign(guarded, original);
}
