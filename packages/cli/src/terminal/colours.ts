import picocolors from "picocolors";
import { isLively } from "../print.ts";

export const colours = picocolors.createColors(isLively(process.stdout));
