/** What an expression's result may depend on, besides its input. Fixed for a run. */
export interface Settings {
  readonly ansi: boolean;
  readonly caseSensitive: boolean;
  /** A region such as `America/Sao_Paulo`, or an offset such as `+03:00`. */
  readonly timeZone: string;
  /** The run's `current_timestamp()`, in microseconds since 1970. */
  readonly now: number;
  /** Makes the random functions repeat from one run to the next, on one thread. */
  readonly seed?: number;
}
