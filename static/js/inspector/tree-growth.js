// The part of a search tree that has been fetched and opened, and where its nodes stand in a diagram.

import { useEffect, useRef, useState } from "preact/hooks";
import { fetchBranches } from "../net/api.js";

/** @import { Refusal } from "../net/api.js" */
/** @import { Branch, Question } from "../net/protocol" */

/**
 * @typedef {object} TreeNode
 * @property {number[]} path
 * @property {Branch | null} branch that leads to it; null at the root
 * @property {TreeNode[] | null} children null until they are fetched
 * @property {boolean} open
 */

/** @typedef {{ node: TreeNode, column: number, parent: Placed | null, onBestLine: boolean }} Placed */

/** So many leaves can be read across a projected screen. */
const LEAVES_AT_FIRST = 22;
const MOST_LEAVES = 200;

/** @param {TreeNode} node */
export const canOpen = ({ branch, children }) => (branch?.expandable ?? true) && children?.length !== 0;

/**
 * @param {TreeNode} node
 * @returns {TreeNode[]}
 */
const leavesOf = (node) => (node.open && node.children?.length ? node.children.flatMap(leavesOf) : [node]);

/**
 * Each leaf gets a column, and each parent stands over the middle of its children. The order is the search's own.
 * @param {TreeNode} root
 */
export function layOut(root) {
  /** @type {Placed[]} */
  const placed = [];
  let columns = 0;
  /** @type {(node: TreeNode, parent: Placed | null) => number} */
  function place(node, parent) {
    const own = { node, parent, column: 0, onBestLine: !parent || (parent.onBestLine && Boolean(node.branch?.best)) };
    placed.push(own);
    const below = (node.open ? (node.children ?? []) : []).map((child) => place(child, own));
    own.column = below.length > 0 ? (below[0] + below[below.length - 1]) / 2 : columns++;
    return own.column;
  }
  place(root, null);
  return { placed, columns, levels: 1 + Math.max(...placed.map(({ node }) => node.path.length)) };
}

/**
 * For each level, how many columns wide its searched nodes can be without touching a neighbour or an edge.
 * @param {ReturnType<typeof layOut>} layout
 */
export function roomByLevel({ placed, columns, levels }) {
  return Array.from({ length: levels }, (_, level) => {
    const row = placed.filter(({ node }) => node.path.length === level);
    const rooms = row.map(({ node, column }, at) => {
      const [left, right] = [row[at - 1]?.column ?? -1 - column, row[at + 1]?.column ?? 2 * columns - 1 - column];
      return node.branch?.pruned ? columns : Math.min(column - left, right - column);
    });
    return Math.min(...rooms);
  });
}

/**
 * A tree that opens as far as fits, one request at a time, and then as it is asked to.
 * @param {Question} question
 */
export function useGrowingTree(question) {
  const root = useRef(/** @type {TreeNode} */ ({ path: [], branch: null, children: null, open: false })).current;
  const [status, setStatus] = useState({ busy: true, error: /** @type {Refusal | null} */ (null) });
  const work = useRef({ queue: Promise.resolve(), wanted: true }).current;

  /** @param {TreeNode} node */
  async function fetchBelow(node) {
    if (node.children || !work.wanted) return node.children ?? [];
    const branches = await fetchBranches({ ...question, path: node.path });
    node.children = branches.map((branch) => ({
      path: [...node.path, branch.action],
      branch,
      children: null,
      open: false,
    }));
    return node.children;
  }

  /**
   * Opens every folded node, unless that would make too many leaves. Says whether it did.
   * @param {number} most
   */
  async function openLevel(most) {
    const folded = leavesOf(root).filter(canOpen);
    let leaves = leavesOf(root).length;
    for (const node of folded) {
      leaves += Math.max((await fetchBelow(node)).length - 1, 0);
      if (leaves > most && node !== root) return false;
    }
    for (const node of folded) node.open = true;
    return folded.length > 0 && work.wanted;
  }

  /** @param {() => Promise<unknown>} change */
  function enqueue(change) {
    work.queue = work.queue
      .then(() => setStatus({ busy: true, error: null }))
      .then(change)
      .then(
        () => setStatus({ busy: false, error: null }),
        (error) => setStatus({ busy: false, error }),
      );
  }

  const fill = () =>
    enqueue(async () => {
      while (await openLevel(LEAVES_AT_FIRST)) setStatus({ busy: true, error: null });
    });
  useEffect(() => {
    fill();
    return () => {
      work.wanted = false;
    };
  }, []);

  const leaves = leavesOf(root);
  return {
    ...status,
    root,
    retry: fill,
    deepen: leaves.some(canOpen) && leaves.length < MOST_LEAVES ? () => enqueue(() => openLevel(Infinity)) : undefined,
    /** @param {TreeNode} node */
    toggle: (node) =>
      enqueue(async () => {
        await fetchBelow(node);
        node.open = !node.open;
      }),
  };
}
