// The price editor. It lies outside the part of the page that is redrawn, so no update can disturb the typing.
import { listPrice, pricedModels } from '../../../../features/cost/prices/vendor-prices.ts';
import { PRICES_DATED } from '../../../../features/cost/prices/newer-models.ts';
import type { Price } from '../../../../features/cost/prices/rules.ts';
import { errorMessage } from '../../../../io/failure.ts';
import type { ModelPrices } from '../../types.ts';
import { get, post } from '../api.ts';
import { select } from '../controls.ts';
import { h } from '../dom.ts';
import { notify, refresh } from '../store.ts';

const FIELDS: [keyof Price, string][] = [
  ['input', 'Input'],
  ['output', 'Output'],
  ['cacheRead', 'Cache read'],
  ['cacheWrite', 'Cache write'],
  ['cacheWriteHour', 'Cache write, for an hour'],
];

/** It opens in the document, or the shadow root, that holds `opener`. */
export async function editPrices(id: string, opener: Element): Promise<void> {
  const models = await get<ModelPrices>('prices', { id }).catch((error: unknown) => notify(errorMessage(error)));
  if (!models) return;
  if (!models[0]) return notify('Its transcript names no model.');
  const root = opener.getRootNode();
  const dialog = (root instanceof ShadowRoot ? root : document.body).appendChild(document.createElement('dialog'));
  const body = h('div');
  const show = (model: string) =>
    body.replaceChildren(formOf(model, models.find((each) => each.model === model)?.own ?? null, dialog));
  const names = models.map(({ model }): [string, string] => [model, model]);
  dialog.append(
    h('h2', { id: 'price-title' }, 'Prices'),
    h('p.meta', {}, `In dollars for a million tokens. The list prices are dated ${PRICES_DATED}.`),
    h('label', {}, 'Model', select('Model', names, models[0].model, show)),
    body,
  );
  show(models[0].model);
  dialog.setAttribute('aria-labelledby', 'price-title');
  dialog.addEventListener('close', () => dialog.remove());
  addEventListener('popstate', () => dialog.close(), { once: true });
  dialog.showModal();
}

function formOf(model: string, own: Price | null, dialog: HTMLDialogElement): Element {
  const fields = FIELDS.map(([name, label]) => {
    const input = Object.assign(document.createElement('input'), {
      name,
      inputMode: 'decimal',
      autocomplete: 'off',
      required: !name.startsWith('cacheWrite'),
    });
    return { name, label, input, isTyped: false };
  });
  let start: Price | undefined;
  const fill = (price: Price | undefined) => {
    start = price;
    for (const field of fields) [field.input.value, field.isTyped] = [String(price?.[field.name] ?? ''), false];
  };
  // Vendors set the cache's prices as multiples of the input's, and the advice goes by their ratio.
  const follow = (inputPrice: number) => {
    for (const { name, input, isTyped } of fields)
      if (name.startsWith('cache') && !isTyped && start?.input && inputPrice >= 0)
        input.value = String(Number(((start[name] * inputPrice) / start.input).toPrecision(6)));
  };
  for (const field of fields)
    field.input.addEventListener('input', () => {
      field.isTyped = true;
      if (field.name === 'input') follow(numberIn(field.input.value));
    });

  const problem = h('p.problem', { role: 'alert' });
  const complain = (text: string) => void (problem.textContent = text);
  const save = (price: object | null) =>
    post('price', { model, price }).then(
      () => {
        dialog.close();
        refresh();
      },
      (error: unknown) => complain(errorMessage(error)),
    );
  const onsubmit = (event: Event) => {
    event.preventDefault();
    const given = fields.filter(({ input }) => input.value.trim());
    const wrong = given.find(({ input }) => Number.isNaN(numberIn(input.value)));
    if (wrong) return complain(`${wrong.label} needs a number, such as 1.25.`);
    return save(Object.fromEntries(given.map(({ name, input }) => [name, numberIn(input.value)])));
  };
  const presets = pricedModels().map((name): [string, string] => [name, name]);
  fill(own ?? listPrice(model));
  return h(
    'form',
    { onsubmit },
    fields.map(({ label, input }) => h('label', {}, label, input)),
    h('p.meta', {}, "The cache's prices follow the input's, until you type in them."),
    h(
      'label',
      {},
      'Copy from',
      select('Copy from', [['', 'Choose a model'], ...presets], '', (name) => fill(listPrice(name))),
    ),
    problem,
    h(
      'div.actions',
      {},
      own && h('button', { type: 'button', onclick: () => save(null) }, 'Forget mine'),
      h('button', { type: 'button', onclick: () => dialog.close() }, 'Cancel'),
      h('button.primary', {}, 'Save'),
    ),
  );
}

/** With a point or a comma, unless that may as well separate thousands. */
function numberIn(text: string): number {
  if (/[1-9]\d*,\d{3}\s*$/.test(text)) return NaN;
  return /^\s*\$?(?:\d+(?:[.,]\d*)?|[.,]\d+)\s*$/.test(text) ? Number(text.replace('$', '').replace(',', '.')) : NaN;
}
