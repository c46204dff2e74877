// Draws the dashboard's components in a shadow root, so that neither its styles nor the host's reach the other.
import { drawWithCharts } from '../../dashboard/page/cost/chart-width.ts';
import type { Child } from '../../dashboard/page/dom.ts';
import { changes, refresh, state } from '../../dashboard/page/store.ts';
import { PACKAGE } from '../messages.ts';

/** The build fills this in. */
declare const STYLES: string;

const CLOCK_MS = 5000;

export function guarded<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    return void console.error(PACKAGE, error);
  }
}

/** Gives the function that stops it. */
export function mount(host: HTMLElement, content: () => Child): () => void {
  const shadow = host.shadowRoot ?? host.attachShadow({ mode: 'open' });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(
    STYLES.replace(/:root(\[[^\]]+\])?/g, (_, attribute) => (attribute ? `:host(${attribute})` : ':host')),
  );
  shadow.adoptedStyleSheets = [sheet];
  const root = document.createElement('div');
  shadow.replaceChildren(root);
  const draw = () =>
    guarded(() => {
      state.now = Date.now();
      host.dataset.theme = document.body.hasAttribute('data-ds-dark-theme') ? 'dark' : 'light';
      drawWithCharts(root, content);
    });
  const theme = new MutationObserver(draw);
  theme.observe(document.body, { attributeFilter: ['data-ds-dark-theme'] });
  // In the next frame, since drawing changes the size that is watched.
  const size = new ResizeObserver(() => requestAnimationFrame(draw));
  size.observe(root);
  changes.addEventListener('change', draw);
  const clock = setInterval(() => document.hidden || refresh(), CLOCK_MS);
  draw();
  // The host keeps the chat's scroll position, which is its end.
  root.querySelector('.tab')?.scrollIntoView();
  return () => {
    theme.disconnect();
    size.disconnect();
    changes.removeEventListener('change', draw);
    clearInterval(clock);
  };
}
