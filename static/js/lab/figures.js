const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/**
 * With these decimals below ten and fewer above, so that a column of them keeps its width.
 * @param {number} value
 * @param {number} [decimals]
 */
export function fixed(value, decimals = 2) {
  const size = Math.abs(value);
  const places = Math.max(decimals + 1 - String(Math.trunc(Number(size.toFixed(decimals)))).length, 0);
  const text = size >= 10_000 ? COMPACT.format(size) : size.toFixed(places);
  return value < 0 && /[1-9]/.test(text) ? `−${text}` : text;
}

/**
 * A setting as it was typed, without the dust that sums of fractions leave.
 * @param {number} value
 */
export const plain = (value) => String(Number(value.toPrecision(8))).replace("-", "−");
