import { useEffect, useState } from "preact/hooks";

/**
 * A value that lives outside any component. Whoever changes it calls each of the listeners with the new one.
 * @template T
 * @param {() => T} read
 * @param {Set<(next: T) => void>} listeners
 */
export function useShared(read, listeners) {
  const [, setSeen] = useState(read);
  useEffect(() => {
    listeners.add(setSeen);
    setSeen(read());
    return () => void listeners.delete(setSeen);
  }, []);
  return read();
}
