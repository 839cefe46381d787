// What the box sends of a convention. See internal/event.
interface Match {
  id: number; left: string | null; right: string | null; winner: string | null; round: number; games: Pair2<number>; from: Pair2<number>;
  decided?: string; table?: string; called?: boolean; on_phones?: boolean;
}
interface Entrant { name: string; seed: number; phone?: boolean; withdrawn?: boolean; won: number; lost: number; games_won: number; games_lost: number }
interface Bracket {
  number: number; format: "knockout" | "league"; best_of: number; entrants: Entrant[]; rounds: string[];
  matches: Match[]; playing: Match[]; next: Match[]; champion: string | null;
}
interface EventBoard { title: string; day: number; leaders: Leader[]; tournament: Bracket | null }
interface Board extends EventBoard { seating: boolean; url?: string; qr?: string[] }
interface Streak { player: string; initials: string; wins: number; table?: string; struck?: boolean }
interface Place { id: string; name: string; code?: string; joined?: boolean; silent?: number }
interface Joined { address: string; table: string; unsent: number; silent?: number; fault?: string; refused?: string }
interface GameResult { id: string; names: Pair2<string>; winner: Outcome; table?: string; uncounted?: string }
interface Desk extends EventBoard {
  setup: { title: string; setup: Setup; bot: string; first_seconds: number; choice_seconds: number; match_seconds: number; sit_by_phone: boolean; host_plays: boolean };
  duels: number; streaks: Streak[]; round: Match[]; round_number: number; uncounted: GameResult[]; places: Place[]; joined?: Joined;
  rulesets: string[]; bots: string[]; shared: string;
}
