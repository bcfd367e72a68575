/**
 * Warns whoever is about to hand out a link that nobody else could open.
 * @param {{ address: string }} props
 */
export function LocalNote({ address }) {
  if (!/^(localhost|127\.|\[::1\])/.test(new URL(address).hostname)) return null;
  return (
    <p class="faint small">
      This address works only on this computer. For other devices, start the server with <code>--host 0.0.0.0</code> and
      set <code>QCADE_PUBLIC_URL</code>.
    </p>
  );
}
