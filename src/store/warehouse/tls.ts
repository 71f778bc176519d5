// The driver's `sslmode` is not libpq's: it verifies under every mode, says so at length, and never falls back.
import { messageOf } from '../../model/errors.js';

/** The URL to try, and the one for a server that has no TLS, if that may do. */
export function withTlsMode(url: string): { first: string; plain?: string } {
  const [base = ''] = url.split('#');
  const query = new URLSearchParams(/\?(.*)/s.exec(base)?.[1]);
  const written = query.getAll('sslmode').at(-1);
  const mode = written ?? (query.has('ssl') ? undefined : process.env.PGSSLMODE);
  // Of two values, the driver takes the last.
  const under = (other: string): string => `${base}${base.includes('?') ? '&' : '?'}sslmode=${other}`;
  if (query.has('uselibpqcompat')) return { first: url };
  if (mode === 'prefer')
    return { first: under(query.has('sslrootcert') ? 'verify-full' : 'no-verify'), plain: under('disable') };
  return { first: written === 'require' || written === 'verify-ca' ? under('verify-full') : url };
}

export function lacksTls(error: unknown): boolean {
  return messageOf(error).includes('does not support SSL');
}
