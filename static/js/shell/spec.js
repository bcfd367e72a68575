// A spec names a game or an agent with its options: "name" or "name:key=value,key=value".

/** @import { GameUi } from "../games/game" */
/** @import { Schema } from "../net/protocol" */

/** @typedef {Record<string, string | undefined>} Options */

/**
 * @param {string} spec
 * @returns {{ name: string, options: Options }}
 */
export function parseSpec(spec) {
  const [name, list] = spec.split(/:(.*)/);
  return { name, options: Object.fromEntries(list ? list.split(",").map((pair) => pair.split(/=(.*)/)) : []) };
}

/**
 * @param {string} name
 * @param {Options} options
 */
export function formatSpec(name, options) {
  const pairs = Object.entries(options).map(([key, value]) => `${key}=${value}`);
  return pairs.length > 0 ? `${name}:${pairs.join(",")}` : name;
}

/**
 * An option's default, which may depend on what the others are.
 * @param {Schema} option
 * @param {Options} values
 */
export function defaultOf(option, values) {
  const special = Object.entries(option.default_when ?? {}).map(([key, cases]) => cases[values[key] ?? ""]);
  return special.find((value) => value !== undefined) ?? option.default;
}

/**
 * @param {string} value
 * @param {unknown} usual
 */
const isDefault = (value, usual) => value === String(usual) || Number(value) === usual;

/**
 * Those of `values` that the schema knows and that differ from its defaults.
 * @param {Schema} schema
 * @param {Options} values
 * @returns {Options}
 */
export function changedOptions(schema, values) {
  const changed = Object.entries(schema.properties ?? {}).filter(
    ([key, option]) => values[key] && !isDefault(values[key], defaultOf(option, values)),
  );
  return Object.fromEntries(changed.map(([key]) => [key, values[key]]));
}

/**
 * Every option of the schema, undefined where it is the default: the changes that write `values` to the query string.
 * @param {Schema} schema
 * @param {Options} values
 * @returns {Options}
 */
export function optionSettings(schema, values) {
  const changed = changedOptions(schema, values);
  return Object.fromEntries(Object.keys(schema.properties ?? {}).map((key) => [key, changed[key]]));
}

/**
 * A game's spec without the options that are at their defaults.
 * @param {{ name: string, options: Schema }} game
 * @param {Options} values
 */
export const shortSpec = ({ name, options }, values) => formatSpec(name, changedOptions(options, values));

/**
 * A game's options with one of them set. The newest choice wins, so any that cannot go with it are dropped.
 * @param {Pick<GameUi, "clashes">} ui
 * @param {Options} values
 * @param {string} key
 * @param {string} value
 * @returns {Options}
 */
export function withOption({ clashes = [] }, values, key, value) {
  const rivals = clashes.filter((pair) => pair.includes(key)).flat();
  return { ...values, ...Object.fromEntries(rivals.map((rival) => [rival, undefined])), [key]: value };
}
