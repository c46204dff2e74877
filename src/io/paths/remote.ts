const WITH_SCHEME = /^(?!file:)[a-z][\w+.-]*:\/\/(?:[^/]*@)?([^/:]+)(?::\d*)?\/+([^?#]+)/i;
/** As in `git@host:owner/name`. A host of one letter is a drive. */
const AS_FOR_SCP = /^(?:[^/]*@)?([^/\\:]{2,}):(?!\/\/)\/?(.+)/;

/** `host/owner/name`, however a git remote is spelt, and without any password in it. Nothing for a local path. */
export function normaliseRemote(url: string | undefined): string | undefined {
  if (!url) return undefined;
  const [, host, path] = WITH_SCHEME.exec(url) ?? AS_FOR_SCP.exec(url) ?? [];
  return host && path && `${host}/${path.replace(/(?:\.git)?\/*$/, '')}`.toLowerCase();
}
