import { createInterface } from "node:readline";

/** A JSON call on each line in, its answer out. */
export async function serve(calls) {
  for await (const line of createInterface({ input: process.stdin })) {
    const [name, ...parameters] = JSON.parse(line);
    console.log(JSON.stringify(calls[name](...parameters) ?? null));
  }
}
