// The JSON that the box sends, for the pages' JSDoc. Each type has the name of its Go type.

type Pair2<T> = [T, T];
type SeatName = "left" | "right" | "nobody";
type Outcome = "" | "left" | "right" | "draw";

interface Sym { label?: string; icon?: number[] }
interface Pair { symbols: Pair2<Sym>; from: SeatName; note?: string; toll?: string }
interface Term { label: string; value: number; sides?: number; hidden?: boolean }
interface Sum { seat: SeatName; label: string; terms: Term[]; total: number; hidden?: boolean; target?: Term }
interface DuelEvent {
  kind: string; seat: SeatName; title?: string; text?: string;
  pairs?: Pair[]; sums?: Sum[]; amount?: number; narration?: string;
}
interface Track {
  name: string; label: string; style: "gauge" | "tally" | "location";
  value: number; full: number; min?: number; hidden?: boolean;
}
interface MoveOption { words: string; symbol: Sym; detail?: string; help?: string; barred?: boolean; more?: MoveOption[] }
interface Prompt {
  title: string; entry: "button" | "code" | "menu"; open?: boolean;
  options?: MoveOption[]; ring?: number; worth?: Pair2<string>; steps?: string[]; labels?: string[][]; hint?: string;
}
interface Side {
  name: string; tracks: Track[]; marks?: string[]; covert?: boolean; hidden?: boolean; bot?: string;
  prompt?: Prompt; entered?: number; locked?: boolean; again?: boolean;
}
interface DieView { seat: SeatName; purpose: string; sides: number; real?: boolean; number?: number; after?: number }
interface View {
  rules: string; turn: number; sides: Pair2<Side>; die?: DieView;
  winner: Outcome; over: boolean; held?: boolean; events?: DuelEvent[]; notes?: string[];
}
interface Entry {
  step: number; follows: number; undo?: boolean; outside?: boolean; turn: number; round: number; input?: string[];
  events?: DuelEvent[]; tracks: Pair2<Track[]>; winner: Outcome;
}
interface Command { verb: string; seat: SeatName }
interface Controls { id: number; at: string; onBox: boolean; commands?: Command[]; canUndo: boolean; realDice: Pair2<boolean>; warning?: string }
interface Leader { initials: string; streak: number }
interface State {
  view: View; countdown: number; busy: boolean; untold: { events?: number[]; tracks?: boolean }; paused: boolean; auto: boolean;
  convention: boolean; attract: boolean; seconds: number; leaders?: Leader[]; match?: string;
}
interface GMState extends State { gm: Controls }
interface Listed { id: number; onBox?: boolean; rules: string; names: Pair2<string>; tracks: Pair2<Track[]>; waits: string }
interface Overview {
  duels: Listed[]; lost?: { id: number; why: string }[]; holdRounds?: boolean; convention?: boolean; bots?: string[];
  revision?: number; undoable?: string; campaign?: number; event?: string;
}
interface Chance { step: number; left: number; right: number }
interface Look { screen: string; dim: boolean; strip: string[]; lamps: boolean[]; buzzer: boolean }
interface Legend { advice: string; labels: string[] }
interface Amount { least: number; most: number; unit: string }
interface Tile { words: string; symbol: Sym; group?: string; groupDetail?: string; detail?: string; help?: string; beats?: Sym[]; amount?: Amount; bars?: string[] }
type Hand = { title: string; tiles: Tile[] }[];
interface SeatDuel { id: number; against: string; asked?: boolean }
interface SeatHere {
  id: number; seat: "left" | "right"; at: string; reveals: number; asked?: boolean; mayRename?: boolean;
  standings: Pair2<{ tracks: Track[]; marks?: string[] }>;
}
interface SeatState { name?: string; table?: string; tracks?: Track[]; duels?: SeatDuel[]; here?: SeatHere }
interface LinkTo { duelist?: string; duel?: number; seat?: "left" | "right" }
interface SeatLink { token: string; for: string; url?: string; qr?: string[] }
interface Phones { invited: boolean; fixed: boolean; local: string; shared: string; public: boolean }
interface StreamEvents { hand: Hand | null; seat: SeatState; withdrawn: 0; displaced: 0 }
interface StreamEvents { state: GMState; hands: Pair2<Hand | null>; restart: 0; overview: Overview; log: Entry[]; chance: Chance; look: Look; legend: Legend }
interface Card { summary: string; sections: { heading: string; text?: string; rows?: Sym[][] }[] }

type Value = number | boolean | string | (number | string)[];
type Values = Record<string, Value>;
interface Key {
  name: string; label: string; help?: string;
  kind: "number" | "fraction" | "flag" | "text" | "lines" | "names" | "word" | "dice" | "numbers" | "words";
  min: number; max: number; count?: number; choices?: string[]; open?: boolean;
  /** The saved duelists that a form offers after the choices. The box does not send it. */
  names?: string[];
  default?: Value; required?: boolean; main?: boolean; level?: boolean; only?: Pair2<string>;
}
interface Setup { rules: string; sides: Pair2<Values | null>; house: Values | null }
interface Form {
  name: string; summary: string; roles: Pair2<string>; presets?: { name: string; note?: string }[];
  keys: Pair2<Key[]>; house: Key[] | null; occasion?: string[]; example: Setup;
}
interface Forms { rulesets: Form[]; last: Setup }
interface Foe { duel: number; seat: "left" | "right" }
interface Checked { setup: Setup; estimate: Odds; notes?: string[] }
interface Share { label: string; share: number }
interface OddsSide { name: string; track: string; remaining?: { value: number; chance: number }[]; spoils?: Share[]; opening?: Share[] }
interface Odds { left: number; right: number; draw: number; exact: boolean; margin?: number; duels?: number; turns: number; sides: Pair2<OddsSide> }

interface Matchup extends Odds { duelist: string; problem?: string }
interface Encounter { name: string; duels: string[]; problem?: string }
interface Campaign { encounters: Encounter[]; houses: Record<string, Values> }
interface Effect { name: string; note?: string; rounds?: number; change?: Record<string, number>; bars?: boolean }
interface Duelist { name: string; groups?: string[]; set: Values; lines: string[]; effects?: Effect[] }
interface Group { name: string; members: string[] }
interface Roster {
  revision: number; duelists: Duelist[]; keys: Key[]; groups: { rules: string; keys: string[] }[]; duelist_groups: Group[];
  boons: { name: string; help: string }[] | null; activities: string[]; notice?: string;
}
interface Changed { duelists: Duelist[] | null; remarks?: string[]; not_saving?: string }
interface Preview { revision: number; add: string[]; replace: string[]; update: string[]; remove: string[]; remarks?: string[] }
interface Summary { id: number; rules: string; names: Pair2<string>; started: string; result: string }
interface Duels { duels: Summary[]; before?: number; day?: number }
interface Restored { duelists: number; duels: number; kept: string }
