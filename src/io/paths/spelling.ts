// One folder has many spellings: by system, by shell, and by the Unicode form and case of its letters.
import { existsSync } from 'node:fs';

export const WINDOWS_PATH = /^(?:[a-z]:[\\/]|\\\\)/i;

/** Only such a path has several Unicode forms, whose tables take a millisecond to load. */
const NON_ASCII = /[^ -~]/;

/** A drive as WSL, Cygwin and Git Bash show it. */
const MOUNTED_DRIVE = /^(\/mnt|\/cygdrive)?\/([a-z])(?=\/|$)/i;
/** A Linux folder as Windows shows it. */
const WSL_SHARE = /^\\\\wsl(?:\$|\.localhost)\\[^\\]+/i;
const MAC_PATH = /^\/(?:Users|Volumes)(?:\/|$)/;
/** What macOS puts before some folders when links are resolved. */
const MAC_PREFIX = /^\/(?:private(?=\/(?:tmp|var|etc)(?:\/|$))|System\/Volumes\/Data(?=\/))/;

/** Without the `\\?\` of a long Windows path, or the slash that a URL puts before a drive. */
export function plainPath(path: string): string {
  return path
    .replace(/^[\\/]{2}\?[\\/]UNC[\\/]/i, '\\\\')
    .replace(/^(?:[\\/]{2}[?.][\\/]|\/)(?=[a-z]:(?:[\\/]|$))/i, '');
}

/** `D:\work` for `/mnt/d/work` and `/d/work`. Nothing for any other path. */
export function onDrive(path: string): string | undefined {
  const [prefix, mount, letter] = MOUNTED_DRIVE.exec(path) ?? [];
  if (!prefix || (!mount && process.platform !== 'win32' && existsSync(prefix))) return undefined;
  return `${letter?.toUpperCase()}:${path.slice(prefix.length).replaceAll('/', '\\') || '\\'}`;
}

/** Equal for all spellings of one path. It has forward slashes, none at its end, and is only for comparing. */
export function pathKey(path: string): string {
  const plain = plainPath(NON_ASCII.test(path) ? path.normalize() : path);
  const inLinux = WSL_SHARE.test(plain) ? plain.replace(WSL_SHARE, '').replaceAll('\\', '/') : plain;
  const native = onDrive(inLinux) ?? inLinux.replace(MAC_PREFIX, '');
  const key = WINDOWS_PATH.test(native) ? native.replaceAll('\\', '/') : native;
  return (ignoresCase(native) ? key.toLowerCase() : key).replace(/\/$/, '');
}

/** As Windows does, and macOS unless it was set up otherwise. */
export function ignoresCase(path: string): boolean {
  return WINDOWS_PATH.test(path) || MAC_PATH.test(path) || process.platform === 'darwin';
}

/** How clients may have spelt a folder, for those that name their own folders after it. The given one comes first. */
export function spellingsOf(folder: string): string[] {
  const windows = onDrive(folder) ?? folder;
  const [, drive = '', rest = ''] = /^([A-Za-z]):(.*)/s.exec(windows.replaceAll('/', '\\')) ?? [];
  const mounted = `/${drive.toLowerCase()}${rest.replaceAll('\\', '/')}`;
  const others = drive
    ? [
        `${drive.toUpperCase()}:${rest}`,
        `${drive.toLowerCase()}:${rest}`,
        `${drive}:${rest}`.toLowerCase(),
        `\\\\?\\${windows}`,
        `/mnt${mounted}`,
        mounted,
      ]
    : WSL_SHARE.test(folder)
      ? [folder.replace(WSL_SHARE, '').replaceAll('\\', '/')]
      : [
          folder.replace(MAC_PREFIX, ''),
          folder.replace(/^(?=\/(?:tmp|var|etc)\/)/, '/private').replace(/^\\\\/, '\\\\?\\UNC\\'),
        ];
  const forms = (path: string) => (NON_ASCII.test(path) ? [path, path.normalize('NFC'), path.normalize('NFD')] : path);
  return [...new Set([folder, ...others].flatMap(forms))];
}

/** `url` can be of another system, so Node's own conversion does not do. */
export function pathOfUrl(url: string): string {
  const [, host, escaped] = /^file:\/\/([^/]*)(.*)/s.exec(url) ?? [];
  if (escaped === undefined) return url;
  const path = process.getBuiltinModule('node:querystring').unescape(escaped);
  return host && host !== 'localhost' ? `\\\\${host}${path.replaceAll('/', '\\')}` : plainPath(path);
}
