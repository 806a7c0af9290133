import type { WindowFunction } from "../functions/definition.ts";
import { OFFSETS } from "./offsets.ts";
import { RANKING } from "./ranking.ts";

export const WINDOW_FUNCTIONS: readonly WindowFunction[] = [...RANKING, ...OFFSETS];
