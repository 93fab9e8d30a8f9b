// Made from games/tables/wire/types.py by `python -m tests.api.script_types`.
export interface View {
  id: string;
  variant: "go-fish" | "authors" | "happy-families" | "russian-fish" | "literature" | "canadian-fish";
  seats: number;
  options: Record<string, unknown>;
  players: Array<SeatedPlayer | null>;
  ratings: Array<SeatRating | null>;
  origin: "person" | "queue" | "event" | "challenge" | "warm-up";
  host: number | null;
  device_seats: Array<number>;
  private: boolean;
  turn_seconds: number | null;
  history: "full" | "recent" | "last";
  pace: "slow" | "normal" | "fast" | "instant";
  rated: boolean;
  pool: "people" | "bots";
  unrated_reason: string | null;
  practice: boolean;
  coach: boolean;
  result: Result | null;
  paused: Paused | null;
  seat_requests: Array<SeatRequest>;
  pause_request: PauseRequest | null;
  settings: Settings;
  turn_seconds_if_joined: number | null;
  reserved: Array<Awaited | null>;
  reserved_seat: number | null;
  removed: Array<Named>;
  starts_itself: boolean;
  appear_by: number | null;
  no_seat: NoSeat | null;
  may_challenge: Array<number>;
  rematch: string | null;
  rematch_offer: "join" | "waiting" | "playing" | "watch" | null;
  seq: number;
  status: "waiting" | "playing" | "finished" | "abandoned";
  seat: number | null;
  turn: number | null;
  hand: Array<string>;
  counts: Array<number>;
  scores: Array<number>;
  pond: number;
  books: Array<Book>;
  winners: Array<number>;
  asks_left: number | null;
  legal: Legal;
  deadline: number | null;
  now: number;
  moves: number;
  rating_warning: RatingWarning | null;
  can: Array<"join" | "leave" | "add-player" | "add-bot" | "fill" | "remove" | "readmit" | "swap" | "shuffle" | "balance" | "settings" | "start" | "pace" | "skip" | "face" | "extend" | "pause" | "resume" | "hand-over" | "bring-here" | "take-over" | "ask-for-seat" | "give-seat" | "refuse-seat" | "return" | "take-win" | "rematch" | "say">;
  askable: LegalAsks | null;
  tempo: number;
  skipping: boolean;
  rules: Rules;
  log: Array<Event>;
  present: Array<number>;
  phrases: Record<string, string>;
}
export interface SeatedPlayer {
  name: string;
  username: string | null;
  kind: "person" | "guest" | "program" | "bot";
  level: string | null;
  stand_in: boolean;
  resigned: boolean;
  busy: boolean;
  face: "cat" | "dog" | "rabbit" | "bear" | "frog" | "lion" | "panda" | "pig" | null;
  added_by: number | null;
  own_device: boolean;
}
export interface SeatRating {
  value: number;
  provisional: boolean;
}
export interface Result {
  ending: "complete" | "decided" | "stalled" | "resignation" | "abandoned";
  cause: "expired" | "closed" | null;
  voided: boolean;
  verdict: Verdict;
  players: Array<SeatResult>;
}
export interface Paused {
  by: Array<number>;
  waiting_for: Array<number>;
  since: number;
  seconds_left: number | null;
}
export interface SeatRequest {
  id: number;
  seat: number;
  name: string;
  given: boolean;
  may_agree: boolean;
}
export interface PauseRequest {
  by: Array<number>;
  waiting_for: Array<number>;
}
export interface Settings {
  variant: "go-fish" | "authors" | "happy-families" | "russian-fish" | "literature" | "canadian-fish";
  seats: number;
  options?: Record<string, unknown>;
  rated?: boolean;
  private?: boolean;
  turn_seconds?: number | 86400 | 259200 | "default" | null;
  history?: "full" | "recent" | "last";
  pace?: "slow" | "normal" | "fast" | "instant";
  late_arrivals?: boolean;
  little_ones?: boolean;
}
export interface Awaited {
  name: string;
  face: "cat" | "dog" | "rabbit" | "bear" | "frog" | "lion" | "panda" | "pig" | null;
}
export interface Named {
  name: string;
}
export interface NoSeat {
  code: string;
  detail: string;
}
export interface Book {
  group: string;
  owner: number | null;
}
export interface Legal {
  ask?: LegalAsks;
  claim?: LegalClaims;
  pass?: LegalPasses;
}
export interface RatingWarning {
  code: "at_risk" | "capped";
  text: string;
}
export interface LegalAsks {
  by: "rank" | "card";
  targets: Array<number>;
  wanted: Array<string>;
}
export interface Rules {
  title: string;
  teams: boolean;
  sides: Array<number>;
  has_pond: boolean;
  has_points: boolean;
  ask: "rank" | "card";
  in_words: Array<string>;
  book_words: [string, string];
  score_unit: "point" | "book" | "family" | "trick" | "set";
  miss_phrase: string;
  deck: string;
  groups: Array<Group>;
  cards: Record<string, CardWords>;
}
export interface Event {
  type: "dealt" | "asked" | "drew" | "booked" | "claimed" | "passed" | "ended";
  seat?: number;
  target?: number;
  made_by?: "person" | "bot" | "timeout" | "replay";
  wanted?: string;
  cards?: Array<string> | null;
  group?: string;
  reason?: string;
  count?: number;
  lucky?: boolean;
  named?: Record<string, number>;
  actual?: Record<string, number>;
  outcome?: "right" | "wrong" | "cancelled";
  team?: number | null;
  first?: number;
  counts?: Array<number>;
  pond?: number;
  hands?: Array<Array<string> | null>;
  scores?: Array<number>;
  winners?: Array<number>;
}
export interface Verdict {
  winners: Array<number>;
  by_cards: boolean;
  headline: string;
  summary: string;
  reasons: Array<VerdictReason>;
  text: string;
  notes: Array<string>;
  order: Array<number>;
}
export interface SeatResult {
  score: number;
  outcome: "win" | "tie" | "loss";
  leaver: boolean;
  departure: "resigned" | "away" | "expired" | "absent" | null;
  left_order: number;
  capped: boolean;
  took_over: boolean;
  forfeited: boolean;
  rating: RatingChange | null;
}
export interface LegalClaims {
  groups: Array<string>;
  seats: Array<number>;
}
export interface LegalPasses {
  targets: Array<number>;
}
export interface Group {
  id: string;
  name: string;
  member: string;
  phrase: string;
  one: string | null;
  cards: Array<string>;
}
export interface CardWords {
  name: string;
  phrase: string;
  short: string;
}
export interface VerdictReason {
  code: string;
  seats: Array<number>;
  text: string;
}
export interface RatingChange {
  before: number;
  after: number;
}
