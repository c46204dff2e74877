import { drawInto, type Child } from '../dom.ts';
import { state } from '../store.ts';

/** Draws again if the charts turn out to have another width than they were drawn for. */
export function drawWithCharts(root: Element, content: () => Child): void {
  drawInto(root, content());
  const width = root.querySelector('.chart')?.clientWidth || state.chartWidth;
  if (width === state.chartWidth) return;
  state.chartWidth = width;
  drawInto(root, content());
}
