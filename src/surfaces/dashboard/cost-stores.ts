// A chart needs every call, which is too much to store. So a dashboard keeps its checkpoints in memory.
import type { Books, Checkpointed } from '../../features/cost/cost-store.ts';
import type { BaselineChoice } from '../../state/user-entries.ts';

const KEPT_CHECKPOINTS = 12;

/** `reach` is how many records of a session are in view: a checkpoint beyond that is of no use. */
export function withHistory(books: Books, reach = (_id: string) => Infinity): Books {
  const checkpoints = new Map<string, Checkpointed>();
  return {
    ...books,
    keepsHistory: true,
    recall<T extends Checkpointed>(id: string, under: string) {
      const saved = checkpoints.get(id + under);
      checkpoints.delete(id + under);
      return saved && saved.index <= reach(id) ? (saved as T) : undefined;
    },
    keep(id, checkpoint) {
      checkpoints.set(id + checkpoint.under, checkpoint);
      const [oldest = ''] = checkpoints.keys();
      if (checkpoints.size > KEPT_CHECKPOINTS) checkpoints.delete(oldest);
    },
  };
}

/** Starts from the user's prices, and stores nothing. */
export function unsaved(books: Books): Books {
  const prices = books.prices();
  const baselines = new Map<string, BaselineChoice>();
  return {
    ...books,
    prices: () => prices,
    setPrice: async (model, price) => void (price ? prices.set(model, price) : prices.delete(model)),
    baselineOf: (id) => baselines.get(id) ?? { excluded: [], included: [] },
    setBaseline: async (id, choice) => void baselines.set(id, choice),
  };
}
