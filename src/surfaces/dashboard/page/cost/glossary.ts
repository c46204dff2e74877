import { h } from '../dom.ts';

const TERMS = [
  ['Call', 'One request to the model. A turn makes one for each round of tools.'],
  ['Context', 'All that is sent with a call: instructions, conversation, files and tool output.'],
  ['Baseline', 'What a new session would load again: the first call, and the ticked files and skills.'],
  ['Rent', 'What each call pays for the context beyond the baseline.'],
  ['Rebuild', 'Writing the baseline to the cache again. A restart costs that and a handoff.'],
  ['Epoch', 'The calls since the session began, or was last compacted.'],
  ['Cache miss', 'A call that paid to write the context again, usually after a break.'],
  [
    'Advice',
    'Restart once the rent paid would exceed what a restart costs, if that saves at least $0.50 over 50 calls.',
  ],
  [
    'Lamp',
    'Green while sessions of this length cost within 10% of the least, amber from there, and red from 25%. It moves more slowly than the advice.',
  ],
  ['Reminder', 'Comes at about amber, and again whenever as much rent has been paid.'],
  ['Paid 3×', 'The file has been read or rewritten until it cost three times its size.'],
];

export function glossary(): Element {
  return h(
    'details.card.glossary',
    {},
    h('summary', {}, 'Glossary'),
    h(
      'dl',
      {},
      TERMS.map(([term, meaning]) => [h('dt', {}, term), h('dd', {}, meaning)]),
    ),
    h(
      'p.meta',
      {},
      'These figures speak of money, never of the quality of answers. The model is from Longju Cheng, “Context Is Inventory” (2026).',
    ),
  );
}
