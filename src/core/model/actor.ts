// Who may do what. Stated in docs/security.md.
import { badInput, quote, Refusal } from '../../plumbing/errors.js';
import { LIMITS } from '../../plumbing/limits.js';
import { isAddress } from './owner.js';

/** If an identity provider gives someone several roles, the first in this list counts. */
export const ROLES = ['ADMIN', 'EDITOR', 'INGESTER', 'READER'] as const;
export type Role = (typeof ROLES)[number];

export interface Actor {
  /** The name that their edits are signed with. */
  readonly name: string;
  readonly role: Role;
  /** Their email address in lower case, if an admin or the identity provider vouches for it. */
  readonly address?: string;
  /** Their teams, according to the identity provider. */
  readonly groups?: readonly string[];
  /** Why their token may prove less ownership than they have. */
  readonly caveat?: string;
}

/** The one user of a server that has no authentication. */
export const ANONYMOUS: Actor = { name: 'anonymous', role: 'ADMIN' };

/** The role that has each right. An admin has them all, and everyone may read. */
const RIGHTS = {
  edit: 'EDITOR',
  'report to the catalog': 'INGESTER',
  'change who is in a team': 'ADMIN',
  'link or unlink teams, users and other owners': 'ADMIN',
  'back up or restore': 'ADMIN',
  'manage tokens': 'ADMIN',
  'run a scheduled source': 'ADMIN',
  'manage webhooks': 'ADMIN',
  reindex: 'ADMIN',
  purge: 'ADMIN',
} as const;

export type Right = keyof typeof RIGHTS;

export function has({ role }: Actor, right: Right): boolean {
  return role === 'ADMIN' || role === RIGHTS[right];
}

export function permit(actor: Actor, right: Right): void {
  if (has(actor, right)) return;
  const { name, role } = actor;
  throw new Refusal(
    'FORBIDDEN',
    `${name} has the role ${role.toLowerCase()}, and may not ${right}; ask an admin`,
  );
}

export function roleOf(text: string): Role | undefined {
  return ROLES.find((role) => role === text.trim().toUpperCase());
}

export function parseRole(text: string, what: string): Role {
  const role = roleOf(text);
  if (!role) throw badInput(`${what} must be reader, editor, ingester or admin, but is ${quote(text)}`);
  return role;
}

/**
 * An email address in lower case. Only ASCII letters are folded, since the Kelvin sign, for one, would become a "k" and
 * match someone else's address.
 */
export function addressOf(text: unknown): string | undefined {
  return typeof text === 'string' && text.length <= LIMITS.wordBytes && isAddress(text)
    ? text.replace(/[A-Z]/g, (letter) => letter.toLowerCase())
    : undefined;
}

/** Our tokens start with this, so that the server and secret scanners can recognise them. */
export const TOKEN_PREFIX = 'mg_';
