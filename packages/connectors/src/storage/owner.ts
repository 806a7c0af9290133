// Hidden names for what is not yet published. They say which process owns them.
import { hostname } from "node:os";

const OWNED = /^\.sparquet-[a-z]+-(.*)-(\d+)-\d+-[0-9a-f-]{36}$/;

export function ownedName(purpose: "staging" | "claim" | "temporary"): string {
  const owner = `${hostName()}-${process.pid}-${Math.round(performance.timeOrigin)}`;
  return `.sparquet-${purpose}-${owner}-${crypto.randomUUID()}`;
}

/** Only a process of this host can be known to be dead. */
export function isAbandoned(name: string): boolean {
  const [, host, pid] = OWNED.exec(name) ?? [];
  return host !== undefined && host === hostName() && !isAlive(Number(pid));
}

function hostName(): string {
  return hostname().replace(/\W/g, "_").slice(0, 64);
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}
