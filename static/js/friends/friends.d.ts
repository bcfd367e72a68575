// The shapes of docs/api.md.

export interface Invitation {
  id: string;
  game: string;
  kind: string;
  speed: number | null;
  rated: boolean;
  /** The host's nickname, if they have one. */
  host: string | null;
  yours: boolean;
  match: string | null;
}

export interface Link {
  address: string;
  qr: string;
}

export interface Offer {
  offered_by: number | null;
  match: string | null;
}
