import { Moon, Sun } from 'lucide-react';
import { type ReactNode, useState } from 'react';

const KEY = 'metagraph-theme';
const SYSTEM_IS_DARK = matchMedia('(prefers-color-scheme: dark)');
const { dataset } = document.documentElement;
dataset.theme = localStorage.getItem(KEY) ?? '';

export function ThemeButton(): ReactNode {
  const [isDark, setIsDark] = useState(dataset.theme ? dataset.theme === 'dark' : SYSTEM_IS_DARK.matches);
  const other = isDark ? 'light' : 'dark';
  const change = (): void => {
    // Choosing what the system has goes back to following it.
    dataset.theme = isDark === SYSTEM_IS_DARK.matches ? other : '';
    localStorage.setItem(KEY, dataset.theme);
    setIsDark(!isDark);
  };
  return (
    <button type="button" className="icon-button" aria-label={`Use the ${other} theme`} onClick={change}>
      {isDark ? <Sun aria-hidden /> : <Moon aria-hidden />}
    </button>
  );
}
