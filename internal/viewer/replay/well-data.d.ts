// What well.go writes into the page.

export interface WellData {
  scoreName: string;
  deadlyRows: number;
  /** A letter for each piece. */
  pieces: string;
  /** Base64, four bytes a piece: 10 × row + column with row 0 at the top, or 255 outside the well. */
  cells: string;
  /** By the piece's index, for those that clear or score. */
  clears: Record<number, { rows?: number[]; points: number } | undefined>;
}
