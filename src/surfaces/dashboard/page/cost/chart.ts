// Axes and scales, for both charts.
import { h, type Child } from '../dom.ts';

const HEIGHT = 220;
const MARGIN = { top: 22, right: 12, bottom: 24, left: 44 };

export type Point = [x: number, y: number];

export class Chart {
  readonly top = MARGIN.top;
  readonly bottom = HEIGHT - MARGIN.bottom;
  private readonly width: number;
  private readonly maxX: number;
  private readonly maxY: number;

  constructor(width: number, maxX: number, maxY: number) {
    this.width = Math.max(width, 200);
    this.maxX = maxX;
    this.maxY = maxY;
  }

  x(value: number): number {
    return MARGIN.left + Math.min(1, value / this.maxX) * (this.width - MARGIN.left - MARGIN.right);
  }

  y(value: number): number {
    return this.bottom - Math.min(1, value / this.maxY) * (this.bottom - this.top);
  }

  line(kind: string, points: Point[]): Element {
    const steps = points.map(([x, y]) => `${this.x(x).toFixed(1)} ${this.y(y).toFixed(1)}`);
    return h(`path.${kind}`, { d: steps.length > 0 ? `M${steps.join('L')}` : '' });
  }

  /** An upright line. Its label goes above it, or to its left where it has a close neighbour. */
  mark(kind: string, value: number, label: string, isCrowded = false): Child {
    const x = this.x(value);
    const anchor = isCrowded || x > this.width - 40 ? 'end' : 'middle';
    return (
      value <= this.maxX &&
      h(
        `g.mark.${kind}`,
        {},
        h('line', { x1: x, x2: x, y1: this.top, y2: this.bottom }),
        h('text', { x: isCrowded ? x - 4 : x, y: this.top - 7, 'text-anchor': anchor }, label),
      )
    );
  }

  draw(description: string, labelOfY: (value: number) => string, ...content: Child[]): Element {
    const rows = ticks(this.maxY, 4).map((value) => [
      h('line', { x1: this.x(0), x2: this.x(this.maxX), y1: this.y(value), y2: this.y(value) }),
      h('text', { x: MARGIN.left - 8, y: this.y(value) + 4, 'text-anchor': 'end' }, labelOfY(value)),
    ]);
    const columns = ticks(this.maxX, Math.min(this.maxX, this.width / 80)).map((value) =>
      h('text', { x: this.x(value), y: HEIGHT - 6, 'text-anchor': 'middle' }, value === 0 ? 'call 0' : String(value)),
    );
    const attributes = { width: this.width, height: HEIGHT, role: 'img', 'aria-label': description };
    return h('div.chart', {}, h('svg', attributes, h('g.axes', {}, rows, columns), content));
  }
}

/** Each entry is the class of a line, and what it stands for. */
export function legend(...entries: ([kind: string, label: string] | false)[]): Element {
  const sample = (kind: string) =>
    h(
      'svg',
      { width: 20, height: 10, 'aria-hidden': true },
      h(`path.${kind}`, { d: kind === 'miss' ? 'M6 1l8 8m0 -8l-8 8' : 'M0 5H20' }),
    );
  return h(
    'p.legend',
    {},
    entries.map((entry) => entry && h('span', {}, sample(entry[0]), entry[1])),
  );
}

export function ticks(max: number, wanted: number): number[] {
  const power = 10 ** Math.floor(Math.log10(max / wanted));
  const step = ([1, 2, 5].find((each) => max / (each * power) <= wanted) ?? 10) * power;
  return Array.from({ length: Math.floor(max / step + 1e-9) + 1 }, (_, at) => at * step);
}
