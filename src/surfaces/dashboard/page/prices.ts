// The price editor. It lies outside the part of the page that is redrawn, so no update can disturb the typing.
import { listPrice, pricedModels } from '../../../features/cost/prices/list-prices.ts';
import { PRICES_DATED } from '../../../features/cost/prices/newer-models.ts';
import type { Price } from '../../../features/cost/prices/rules.ts';
import { errorMessage } from '../../../io/failure.ts';
import { oneLine } from '../../../text/safe.ts';
import { post } from './api.ts';
import { h } from './dom.ts';
import { refresh } from './store.ts';

const FIELDS: [keyof Price, string][] = [
  ['input', 'Input'],
  ['output', 'Output'],
  ['cacheRead', 'Cache read'],
  ['cacheWrite', 'Cache write'],
  ['cacheWriteHour', 'Cache write, for an hour'],
];

export function editPrice(model: string, own: Price | null): void {
  const dialog = document.body.appendChild(document.createElement('dialog'));
  const inputs = FIELDS.map(([name]) =>
    Object.assign(document.createElement('input'), {
      name,
      type: 'number',
      step: 'any',
      min: '0',
      required: !name.startsWith('cacheWrite'),
    }),
  );
  const fill = (price: Price | undefined) =>
    FIELDS.forEach(([name], at) => Object.assign(inputs[at] ?? {}, { value: price?.[name] ?? '' }));
  const problem = h('p.problem', { role: 'alert' });
  const save = (price: object | null) =>
    post('price', { model, price }).then(
      () => {
        dialog.close();
        return refresh();
      },
      (error: unknown) => {
        problem.textContent = errorMessage(error);
      },
    );
  const onsubmit = (event: Event) => {
    event.preventDefault();
    return save(
      Object.fromEntries(inputs.filter(({ value }) => value).map(({ name, value }) => [name, Number(value)])),
    );
  };
  const presets = h(
    'select',
    { onchange: ({ currentTarget }) => fill(listPrice(currentTarget.value)) },
    h('option', { value: '' }, 'Choose a model'),
    pricedModels().map((name) => h('option', {}, name)),
  );
  fill(own ?? listPrice(model));
  dialog.append(
    h(
      'form',
      { onsubmit },
      h('h2', { id: 'price-title' }, `Prices of ${oneLine(model)}`),
      h('p.meta', {}, `In dollars for a million tokens. The list prices are dated ${PRICES_DATED}.`),
      FIELDS.map(([, label], at) => h('label', {}, label, inputs[at])),
      h('label', {}, 'Copy from', presets),
      problem,
      h(
        'div.actions',
        {},
        own && h('button', { type: 'button', onclick: () => save(null) }, 'Forget mine'),
        h('button', { type: 'button', onclick: () => dialog.close() }, 'Cancel'),
        h('button.primary', {}, 'Save'),
      ),
    ),
  );
  dialog.setAttribute('aria-labelledby', 'price-title');
  dialog.addEventListener('close', () => dialog.remove());
  dialog.showModal();
}
