// Light or dark: as the system has it, until the user says otherwise.
import { h } from './dom.ts';
import { redraw } from './store.ts';

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
let chosen = localStorage.getItem('theme');

systemIsDark.addEventListener('change', repaint);

export function applyTheme(): void {
  document.documentElement.dataset.theme = isDark() ? 'dark' : 'light';
}

export function themeButton(): Element {
  const other = isDark() ? 'light' : 'dark';
  const onclick = () => {
    chosen = other;
    localStorage.setItem('theme', other);
    repaint();
  };
  return h('button.quiet', { onclick, 'aria-label': `Use the ${other} theme` }, isDark() ? 'Light' : 'Dark');
}

function repaint(): void {
  applyTheme();
  redraw();
}

function isDark(): boolean {
  return chosen ? chosen === 'dark' : systemIsDark.matches;
}
