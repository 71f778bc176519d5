import type { Clue } from './clues.js';

const LOCAL = 'localhost';
const LOOPBACK = /^(127(\.\d+){3}|\[?::1\]?)$/;

export function hostOf({ host }: Clue): string | undefined {
  return host && LOOPBACK.test(host) ? LOCAL : host?.toLowerCase();
}

/** Whether both name a machine, and not the same one. `db` may be short for `db.example.com`. */
export function areOnOtherHosts(a: Clue, b: Clue): boolean {
  const [one, other] = [machineOf(a), machineOf(b)];
  return !!one && !!other && !`${one}.`.startsWith(`${other}.`) && !`${other}.`.startsWith(`${one}.`);
}

/** A namespace's host is one for sure, but a scope of one word may be a label, such as `prod`. */
function machineOf(clue: Clue): string | undefined {
  const host = hostOf(clue);
  return clue.role === 'openlineage' || host === LOCAL || host?.includes('.') ? host : undefined;
}
