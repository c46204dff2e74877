/** In US dollars for a million tokens. */
export interface Price {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  cacheWriteHour: number;
}

/** Of a model's rules, the last that applies to a call gives its price. */
export interface PriceRule {
  usd: [input: number, output: number, cacheRead: number, cacheWrite: number, cacheWriteHour: number];
  /** Only for a prompt of more tokens than this. */
  above?: number;
  /** Only from this day on. It and `hours` are in UTC, and those must be whole quarters of an hour. */
  from?: string;
  hours?: [from: string, to: string];
}

/** The model's names, as `plainId` spells them, with spaces between. */
export type PricedModel = [names: string, ...rules: PriceRule[]];

export function toPrice([input, output, cacheRead, cacheWrite, cacheWriteHour]: PriceRule['usd'], factor = 1): Price {
  return {
    input: input * factor,
    output: output * factor,
    cacheRead: cacheRead * factor,
    cacheWrite: cacheWrite * factor,
    cacheWriteHour: cacheWriteHour * factor,
  };
}
