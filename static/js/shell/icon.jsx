// Strokes on a 24 × 24 grid.
const PATHS = {
  play: "M8 5.5v13l10.5-6.5z",
  pause: "M8.5 5.5v13M15.5 5.5v13",
  back: "M14.5 6l-6 6 6 6",
  forward: "M9.5 6l6 6-6 6",
  first: "M17.5 6l-6 6 6 6M7 6v12",
  last: "M6.5 6l6 6-6 6M17 6v12",
  hint: "M9.5 20.5h5M9.5 17c0-2.5-3.5-3.5-3.5-7.5a6 6 0 0 1 12 0c0 4-3.5 5-3.5 7.5z",
  undo: "M8.5 5L4.5 9l4 4M4.5 9H14a5.25 5.25 0 0 1 0 10.5h-4",
  plus: "M12 5v14M5 12h14",
  again: "M19 12a7 7 0 1 1-2.5-5.4L19 8.5M19 4v4.5h-4.5",
  unwind: "M5 12a7 7 0 1 0 2.5-5.4L5 8.5M5 4v4.5h4.5",
  down: "M6 9.5l6 6 6-6",
  floor: "M12 3.5v12M7 10.5l5 5 5-5M5 20h14",
  swap: "M5 8.5h14M15.5 5L19 8.5 15.5 12M19 15.5H5M8.5 12L5 15.5 8.5 19",
  flag: "M6 21V4h12l-2.5 4.5L18 13H6",
  link: "M9.5 14.5l5-5M11 6.5l1.3-1.3a4.6 4.6 0 0 1 6.5 6.5L17.5 13M13 17.5l-1.3 1.3a4.6 4.6 0 0 1-6.5-6.5L6.5 11",
  download: "M12 4v11M7.5 10.5L12 15l4.5-4.5M5 19.5h14",
  upload: "M12 15V4M7.5 8.5L12 4l4.5 4.5M5 19.5h14",
  edit: "M4.5 19.5l1-4.5L16 4.5 19.5 8 9 18.5zM13.5 7l3.5 3.5",
  eye: "M2.5 12Q6 5.5 12 5.5t9.5 6.5Q18 18.5 12 18.5T2.5 12zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
  versus: "M13.5 3L5.5 13.5H11L10.5 21l8-10.5H13z",
  search: "M10.5 4.5a6 6 0 1 0 0 12 6 6 0 0 0 0-12M15 15l5 5",
  close: "M6 6l12 12M18 6L6 18",
  expand: "M4.5 9V4.5H9M15 4.5h4.5V9M19.5 15v4.5H15M9 19.5H4.5V15",
  tree: "M12 3v5M12 8l-6 6M12 8l6 6M6 14l-3 6M6 14l3 6M18 14v6",
  maze: "M9 4h11v16h-5M4 4v16h6v-5M4 9.5h11V15",
  curve: "M4 4v16h16M8 16c5 0 4-9 12-9",
  check: "M5 12.5l4.5 4.5L19 7.5",
  sound: "M4 9.5v5h3.5l4.5 4v-13l-4.5 4zM15.5 9a4.5 4.5 0 0 1 0 6M18.3 6.3a8.5 8.5 0 0 1 0 11.4",
  muted: "M4 9.5v5h3.5l4.5 4v-13l-4.5 4zM16 9.5l5 5M21 9.5l-5 5",
  theme: "M19.5 14.5A8 8 0 1 1 9.5 4.5a7.3 7.3 0 0 0 10 10z",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {{ name: IconName }} props */
export function Icon({ name }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
