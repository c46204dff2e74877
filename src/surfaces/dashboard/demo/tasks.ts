// What the demo's agents are asked, and what they write and say.

export interface Task {
  prompt: string;
  file: string;
  /** The file before the task, and after it. */
  before: string | null;
  after: string;
  reply: string;
}

export const TASKS: [Task, ...Task[]] = [
  {
    prompt: 'The cart total is a cent off on some orders. Find out why.',
    file: 'src/cart/total.ts',
    before:
      'export function total(lines: Line[]): number {\n  const prices = lines.map((line) => round(line.price * line.count));\n  return sum(prices);\n}\n',
    after:
      'export function total(lines: Line[]): number {\n  // Rounding each line lets the errors add up.\n  const prices = lines.map((line) => line.price * line.count);\n  return round(sum(prices));\n}\n',
    reply:
      '## The cause\n\nEach line was rounded before the sum. `total()` now rounds once.\n\n| Order | Before | After |\n| --- | ---: | ---: |\n| 3 × 0.335 and 3 × 0.335 | 2.02 | 2.01 |\n| 1 × 19.99 | 19.99 | 19.99 |',
  },
  {
    prompt: 'Do discounts have the same fault?',
    file: 'src/cart/discounts.ts',
    before:
      'export function discounted(price: number, percent: number): number {\n  return price - round((price * percent) / 100);\n}\n',
    after:
      'export function discounted(price: number, percent: number): number {\n  return price * (1 - percent / 100);\n}\n',
    reply:
      'They did, for **percentages**.\n\n- `discounted()` no longer rounds.\n  - The total does, once.\n- Fixed amounts were right.',
  },
  {
    prompt: 'Move all money to integer cents.',
    file: 'src/cart/money.ts',
    before: null,
    after:
      'export type Cents = number;\n\nexport function centsOf(dollars: number): Cents {\n  return Math.round(dollars * 100);\n}\n',
    reply: 'The cart and checkout now hold cents. The database still stores decimals.',
  },
  {
    prompt: 'Write the migration for the orders table.',
    file: 'src/db/0042-cents.sql',
    before: null,
    after: 'ALTER TABLE orders ADD COLUMN total_cents bigint;\nUPDATE orders SET total_cents = round(total * 100);\n',
    reply: 'It adds `total_cents`, and keeps the old column for one release.\n\n```sh\nnpm run migrate\n```',
  },
  {
    prompt: 'Refunds fail in staging. Look at the log.',
    file: 'src/checkout/payment.ts',
    before: 'export function refund(order: Order) {\n  return client.refund(order.id, order.total);\n}\n',
    after: 'export function refund(order: Order) {\n  return client.refund(order.id, order.totalCents);\n}\n',
    reply: '> amount must be an integer\n\nThe payment client was sent dollars where it expects cents. I fixed that.',
  },
  {
    prompt: 'Validate postcodes at checkout.',
    file: 'src/checkout/address.ts',
    before: "export function isValid({ postcode }: Address): boolean {\n  return postcode !== '';\n}\n",
    after:
      "const POSTCODES = { DE: /^\\d{5}$/, NL: /^\\d{4} ?[A-Z]{2}$/ };\n\nexport function isValid({ country, postcode }: Address): boolean {\n  return POSTCODES[country]?.test(postcode) ?? postcode !== '';\n}\n",
    reply: 'They are now checked by country. An unknown country accepts any.',
  },
  {
    prompt: 'Bring the pricing page up to date.',
    file: 'docs/pricing.md',
    before: '# Pricing\n\nEach line is rounded to a cent.\n',
    after: '# Pricing\n\nOnly the total is rounded to a cent.\n',
    reply: 'It now explains rounding, with the example from the first bug.',
  },
];
