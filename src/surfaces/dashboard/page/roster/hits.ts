// The messages that hold what was typed into the filter, and the sessions that fit it best.
import { banners } from '../../../../features/rendering/figures.ts';
import { STANDING_TONES } from '../../../../features/rendering/labels.ts';
import { markMatches } from '../../../../features/rendering/marks.ts';
import type { RelatedSession } from '../../../../features/search/related.ts';
import type { Hit } from '../../../../features/search/search.ts';
import { rowLabelOf } from '../../../../features/status/row-label.ts';
import { oneLine } from '../../../../text/safe.ts';
import { age, plural } from '../../../../text/words.ts';
import type { LiveRow, SearchView } from '../../types.ts';
import { get } from '../api.ts';
import { h, type Child } from '../dom.ts';
import { listPatterns } from '../patterns.ts';
import { place, sessionLink } from '../place.ts';
import { dropMarkdown } from '../prose.ts';
import { Remote } from '../remote.ts';
import { redraw, state } from '../store.ts';
import { stampContents } from './rows.ts';

const TYPING_MS = 300;
const LEAST_CHARS = 2;
const FIRST_HITS = 3;
/** So that the match shows in a narrow row. */
const LEAD_CHARS = 20;

const exact = new Remote<SearchView | undefined>({ isCostly: true });
const ranked = new Remote<SearchView>({ isCostly: true });
/** The search whose hits are all shown. */
let unfolded: string | undefined;

export function hits(all: LiveRow[]): Child {
  const { filter = '', project, agent } = place();
  if (filter.trim().length < LEAST_CHARS) {
    for (const remote of [exact, ranked]) remote.forget();
    return undefined;
  }
  const query = { text: filter, project, runtime: agent };
  const [subject, version] = [JSON.stringify(query), stampContents()];
  const rows = new Map(all.map((row) => [row.id, row]));
  exact.want(subject, version, async () => {
    // A search reads every transcript, so it waits for the typing to pause.
    await new Promise((resolve) => setTimeout(resolve, TYPING_MS));
    return place().filter === filter ? get<SearchView>('search', query) : void exact.forget();
  });
  const draw = (view: SearchView) => {
    ranked.want(subject, version, () => get('search', { ...query, ranked: true }));
    return [
      messages(view, rows),
      ranked.show((best) => bestMatches(best, view.warnings, rows), 'Ranking the sessions…'),
    ];
  };
  return exact.show((view) => view && draw(view), 'Searching…');
}

/** Only a few at first, so that the best matches below them are in view. */
function messages(view: SearchView, rows: Map<string, LiveRow>): Child {
  const { hits: all, more, warnings } = view;
  const { filter } = place();
  const isCut = all.length > FIRST_HITS + 1 && unfolded !== filter;
  const showAll = () => {
    unfolded = filter;
    redraw();
  };
  return [
    heading('In messages', `${all.length}${more ? '+' : ''}`),
    banners(warnings),
    matchRows(isCut ? all.slice(0, FIRST_HITS) : all, view, rows),
    isCut &&
      h('button.quiet.more', { 'data-key': 'hits', onclick: showAll }, `Show more (${all.length - FIRST_HITS} left)`),
    all.length === 0 && h('p.meta.aside', {}, 'No message has that phrase.'),
    more && !isCut && h('p.meta.aside', {}, 'These are the latest. A longer phrase, or a project, narrows them.'),
  ];
}

function bestMatches(view: SearchView, shownWarnings: string[], rows: Map<string, LiveRow>): Child {
  const { project, related, warnings } = view;
  return [
    related.length > 0 &&
      heading(project === null ? 'Best matches' : `Best matches in ${project}`, String(related.length)),
    banners(warnings.filter((warning) => !shownWarnings.includes(warning))),
    matchRows(related, view, rows),
  ];
}

function heading(title: string, count: string): Element {
  return h('h2.group', { 'data-key': title }, oneLine(title), h('span', {}, count));
}

function matchRows(
  matches: (Hit | RelatedSession)[],
  { project, words }: SearchView,
  rows: Map<string, LiveRow>,
): Child {
  const terms = { words: project === null ? undefined : words, patterns: listPatterns(place().filter ?? '', words) };
  return matches.map((match, at) => matchRow(match, rows.get(match.id), { ...terms, isTabStop: at === 0 }));
}

function matchRow(
  match: Hit | RelatedSession,
  row: LiveRow | undefined,
  { words, patterns, isTabStop }: { words: string | undefined; patterns: RegExp[]; isTabStop: boolean },
): Element {
  const { id, recordIndex, timestamp, role } = match;
  const [chosen, index] = [place(), String(recordIndex)];
  const isRanked = 'passage' in match;
  const text = dropMarkdown(isRanked ? match.passage : match.excerpt);
  const start = patterns.map((pattern) => text.search(pattern)).find((at) => at >= 0) ?? 0;
  const lead = text.lastIndexOf(' ', start - LEAD_CHARS);
  const facts = isRanked
    ? [
        row?.project,
        match.totalCommits > 0 && plural(match.totalCommits, 'commit'),
        match.missing.length > 0 && `lacks ${match.missing.join(', ')}`,
      ]
    : [role === 'user' ? 'User' : 'Agent', row?.project];
  return h(
    `a.row.${isRanked ? 'ranked' : 'hit'}`,
    {
      href: sessionLink(id, { tab: 'conversation', at: index, hit: index, words }),
      'data-key': `${isRanked} ${id} ${index}`,
      'aria-current': id === chosen.id && index === chosen.hit ? 'true' : undefined,
      tabindex: isTabStop ? 0 : -1,
    },
    h('strong', {}, oneLine(row ? rowLabelOf(row) : id)),
    h('time', {}, timestamp && age((state.now - Date.parse(timestamp)) / 1000)),
    h(
      'span.about',
      {},
      h('span.meta', {}, oneLine(facts.filter(Boolean).join(' · '))),
      isRanked && h(`span.badge.${STANDING_TONES[match.standing]}`, {}, match.standing),
    ),
    h('span.detail', {}, markMatches(lead > 0 ? `…${text.slice(lead + 1)}` : text, patterns)),
  );
}
