import { useEffect, useState } from "preact/hooks";

/** Whether this tab is on screen. */
export function useTabShown() {
  const [shown, setShown] = useState(!document.hidden);
  useEffect(() => {
    const note = () => setShown(!document.hidden);
    document.addEventListener("visibilitychange", note);
    return () => document.removeEventListener("visibilitychange", note);
  }, []);
  return shown;
}

/**
 * Whether anybody can be looking at an element: its tab is on screen, and some of it is in view.
 * @param {{ current: Element | null }} element
 */
export function useInSight(element) {
  const [inView, setInView] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setInView(entries[entries.length - 1].isIntersecting));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return useTabShown() && inView;
}
