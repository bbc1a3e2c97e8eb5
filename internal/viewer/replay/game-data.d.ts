// What game.go and side.go write into the page. A block is "1" to "9" or "#"
// for garbage. A cell's number is 10 × row + column, and row 0 is the floor.

export interface GameData {
  names: string[];
  notes: string[];
  firstTurn: number;
  /** From turn 0: top left, top right, bottom left, bottom right, with "." for a gap. */
  packs: string[];
  /** Both sides before each turn from firstTurn on. The last has no play. */
  turns: Side[][];
  verdicts: string[];
}

export interface Side {
  /** Each column's blocks from the floor up. */
  columns: string[];
  stock: number;
  gauge: number;
  score: number;
  /** Milliseconds left, where they were recorded. */
  clock?: number;
  /** The longest chain of any legal move, unless the game is over. */
  best?: { chain: number; move: string };
  play?: Play;
  plan?: Plan;
}

export interface Play {
  move: string;
  /** Whether a row of garbage lands first. */
  garbage?: boolean;
  column: number;
  /** The pack as rotated; the skill has none. */
  pack?: string;
  /** The cells that the skill removes. */
  blast?: number[];
  /** The cells that each link removes. */
  links?: number[][];
  sent: number;
}

export interface Plan {
  moves?: string[];
  chain: number;
  reason: string;
  /** What the plan piles on each column. */
  blocks: string[];
}
