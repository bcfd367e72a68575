// What more than one lab answers; server/lab/learning.py writes it.

export interface Update {
  state: number;
  action: number;
  reward: number;
  discount: number;
  future: number;
  rate: number;
  before: number;
  after: number;
}
