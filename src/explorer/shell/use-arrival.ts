import { type RefObject, useEffect, useRef } from 'react';

let isGoingBack = false;
addEventListener('popstate', () => {
  isGoingBack = true;
});
addEventListener('pushState', () => {
  isGoingBack = false;
});

/** Does on a change of page what a browser does on loading one. */
export function useArrival(page: string, main: RefObject<HTMLElement | null>): void {
  const shown = useRef(page);
  useEffect(() => {
    if (shown.current === page) return;
    shown.current = page;
    if (!isGoingBack) scrollTo(0, 0);
    // The link that was followed is gone, and the keyboard would start again from the top.
    if (document.activeElement === document.body) main.current?.focus({ preventScroll: true });
  }, [page, main]);
}
