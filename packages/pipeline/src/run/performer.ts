import type { Place } from "../document/place.ts";
import type { LocalBackend } from "./local-backend.ts";
import type { Vocabulary } from "./pipeline.ts";
import type { Progress } from "./progress.ts";

export interface Performance {
  readonly document: Place;
  readonly backend: LocalBackend;
  readonly progress: Progress;
  readonly vocabulary: Vocabulary;
}

/** What is done with a document in place of running it. */
export type Performer = (performance: Performance) => Promise<void>;
