// Where the running sessions are in each other's way, what they have reserved, and what they have told each other.
import type { Post } from '../../../../features/coordination/post.ts';
import { banners } from '../../../../features/rendering/figures.ts';
import type { Conflict, Overlap } from '../../../../features/status/conflicts.ts';
import { rowLabelOf } from '../../../../features/status/row-label.ts';
import type { Reservation } from '../../../../state/reservations.ts';
import { folderName, shortPath } from '../../../../text/layout.ts';
import { oneLine } from '../../../../text/safe.ts';
import { age, plural } from '../../../../text/words.ts';
import type { LiveRow, RepositoryFeed } from '../../types.ts';
import { get } from '../api.ts';
import { h, type Child } from '../dom.ts';
import { isUnfolded, sessionLink, toggle } from '../place.ts';
import { Remote } from '../remote.ts';
import { state } from '../store.ts';
import { allRows, isReadingEnded, overview, stampContents } from './rows.ts';

/** A person's post or commit changes no transcript. */
const READ_AGAIN_MS = 15_000;
const FEW_OF_A_KIND = 3;

const remote = new Remote<RepositoryFeed[]>({ isCostly: true });

/** Of the repositories in which some of these rows are running. */
export function feeds(rows: LiveRow[]): Child {
  if (!overview.value?.sessions.some(({ status }) => status !== 'ended')) return undefined;
  // With thousands of sessions, reading the ended ones keeps the machine busy enough.
  if (!isReadingEnded())
    remote.want('', `${stampContents()} ${Math.floor(state.now / READ_AGAIN_MS)}`, () => get('feeds'));
  if (remote.problem && state.connection === 'live') return banners([`Overlaps cannot be told: ${remote.problem}`]);
  return remote.value?.map((feed) => {
    const member = rows.find(({ id }) => feed.ids.includes(id));
    return member && feedSection(feed, member.project ?? folderName(member.cwd));
  });
}

export function overlapBadge({ id, status }: LiveRow): Child {
  const overlaps = status === 'ended' ? [] : (remote.value ?? []).flatMap((feed) => feed.overlaps);
  const isInvolved = overlaps.some(({ conflicts }) => conflicts.some((conflict) => conflict.id === id));
  return isInvolved && h('span.badge.amber', {}, 'overlap');
}

function feedSection(
  { folders, overlaps, reservations, posts, omitted, warnings }: RepositoryFeed,
  project: string,
): Child {
  const shorten = (path: string) =>
    folders.map((folder) => shortPath(path, folder)).find((short) => short !== path) ?? path;
  const kinds = [
    overlaps.map((overlap) => overlapNote(overlap, shorten)),
    reservations.map((reservation) => reservationNote(reservation, shorten)),
    posts.toReversed().map((post) => postNote(post, shorten)),
  ];
  const problems = warnings.filter((warning) => !overview.value?.warnings.includes(warning));
  if (kinds.flat().length + problems.length === 0) return undefined;
  const key = `feed ${project}`;
  const shown = kinds.flatMap((notes) => (isUnfolded(key) ? notes : notes.slice(0, FEW_OF_A_KIND)));
  const hidden = kinds.flat().length - shown.length;
  return h(
    'section.feed',
    { 'data-key': key },
    h('h2.group', {}, oneLine(`Working together in ${project}`)),
    banners(problems),
    shown,
    hidden > 0 && h('button.quiet.more', { onclick: () => toggle(key) }, `Show ${hidden} more`),
    hidden === 0 &&
      omitted > 0 &&
      h('p.meta.aside', {}, `"feed --since 30d" prints ${plural(omitted, 'earlier post')} too.`),
  );
}

function overlapNote({ path, conflicts }: Overlap, shorten: (path: string) => string): Element {
  const line = ({ id, name, action }: Conflict) =>
    h('p.meta.text', {}, action === 'reserve' ? 'Reserved by ' : 'Changed by ', nameSession(id, name));
  return h(
    'div.note',
    {},
    h('p', {}, h('span.badge.amber', {}, 'overlap'), ' ', h('code', {}, oneLine(shorten(path)))),
    conflicts.map(line),
  );
}

function reservationNote({ path, holder, why, until }: Reservation, shorten: (path: string) => string): Element {
  const left = age((Date.parse(until) - state.now) / 1000);
  return h(
    'div.note',
    {},
    h('p', {}, h('span.badge', {}, 'reserved'), ' ', h('code', {}, oneLine(shorten(path)))),
    why && h('p', {}, oneLine(why)),
    h('p.meta.text', {}, `For another ${left}, by `, nameSession(holder)),
  );
}

function postNote({ at, from, to, text, paths, changed }: Post, shorten: (path: string) => string): Element {
  const files = paths.map((path) => `${shorten(path)}${changed.includes(path) ? ' (changed since)' : ''}`);
  return h(
    'div.note',
    {},
    h('p', {}, h('span.badge', {}, 'post'), ' ', oneLine(text)),
    files.length > 0 && h('p.meta', {}, oneLine(`About ${files.join(', ')}`)),
    h('p.meta.text', {}, `${age((state.now - Date.parse(at)) / 1000)} ago, from `, nameSession(from)),
    to && h('p.meta.text', {}, 'To ', nameSession(to)),
  );
}

function nameSession(id: string, name = id): Child {
  const row = allRows().find((each) => each.id === id);
  if (row) return h('a.link', { href: sessionLink(id) }, oneLine(rowLabelOf(row)));
  return id === 'default' ? 'a person' : oneLine(name);
}
