// The sliders that most labs have. Each lab adds its own `usual`.

export const SHARE = { min: 0, max: 1, step: 0.01 };

export const EXPLORATION = {
  key: "exploration",
  title: "Exploration ε",
  about: "The share of its moves that are drawn by lot",
  ...SHARE,
};
export const RATE = {
  key: "rate",
  title: "Learning rate α",
  about: "The share of its error that an update removes",
  ...SHARE,
  min: 0.01,
};
export const DISCOUNT = {
  key: "discount",
  title: "Discount γ",
  about: "What a reward is worth one move earlier",
  ...SHARE,
};
