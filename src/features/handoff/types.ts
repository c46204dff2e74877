// What a handoff is made of, before it is fitted to its budget.

/** A long text, which is cut to its share of the budget. */
export interface Passage {
  intro: string;
  text: string;
  /** Its record, or the first and the last of them. */
  index: number;
  lastIndex?: number;
  /** How much the next agent needs it. */
  weight: number;
  isSummary?: boolean;
  isPlan?: boolean;
  /** It is better left out than cut to scraps. */
  isOptional?: boolean;
  /** Stands in where there is no room for it, so that no earlier passage seems the last word. */
  short?: Passage;
}

export interface Section {
  title: string;
  /** From whoever prepared it. They come first, whole, and outside the budget. */
  added?: string[];
  /** Always shown. */
  lead?: string[];
  /** Oldest first, which is the order in which they give way to the budget. */
  items: string[];
  /** The items that match give way last. */
  isFirm?: (item: string) => boolean;
  /** Against the other lists. Default: 1. */
  weight?: number;
  passages?: Passage[];
}
