import { useState } from 'preact/hooks';
import type { Theme } from '../../protocol/frame.js';

const KEY = 'xstate-abilities/inspector/theme';

/** A page may be denied its storage. The theme is then not remembered. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** The theme that was last chosen in this browser, or else the given one, and what switches it. */
export function useTheme(given: Theme): [Theme, () => void] {
  const [theme, setTheme] = useState<Theme>(() => {
    const chosen = withStorage((storage) => storage.getItem(KEY));
    return chosen === 'light' || chosen === 'dark' ? chosen : given;
  });
  function switchTheme(): void {
    const isDark = theme === 'auto' ? matchMedia('(prefers-color-scheme: dark)').matches : theme === 'dark';
    const next = isDark ? 'light' : 'dark';
    setTheme(next);
    withStorage((storage) => storage.setItem(KEY, next));
  }
  return [theme, switchTheme];
}
