import { button } from './dom.ts';

const STORED = 'nextline-theme';
const root = document.documentElement;
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

/** A viewer of CI artifacts may sandbox the page, which then has no storage and follows the system on each visit. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {}
}

export const restoreTheme = (): void =>
  withStorage((storage) => {
    root.dataset.theme = storage.getItem(STORED) ?? '';
  });

export const themeButton = (): HTMLElement =>
  button('Light or dark', () => {
    const isDark = root.dataset.theme ? root.dataset.theme === 'dark' : systemIsDark.matches;
    const theme = isDark ? 'light' : 'dark';
    root.dataset.theme = theme;
    withStorage((storage) => storage.setItem(STORED, theme));
  });

export function onThemeChange(react: () => void): void {
  systemIsDark.addEventListener('change', react);
  new MutationObserver(react).observe(root, { attributeFilter: ['data-theme'] });
}

/** One of the style sheet's colours in today's theme, as a canvas takes it. */
export function colour(name: string): string {
  const probe = root.appendChild(document.createElement('i'));
  probe.style.color = `var(--${name})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}
