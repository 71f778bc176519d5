// Who may do what. docs/security.md says the same for people.
import { badInput, quote, Refusal } from './errors.js';
import { LIMITS } from './limits.js';
import type { Merged } from './merge.js';
import { isAddress, ownerUrn, writtenOwner } from './owner.js';
import { urnHints } from './urn.js';

/** Of several that a provider gives, the first here counts. */
export const ROLES = ['ADMIN', 'EDITOR', 'INGESTER', 'READER'] as const;
export type Role = (typeof ROLES)[number];

export interface Actor {
  /** The author of their edits. */
  readonly name: string;
  readonly role: Role;
  /** Only one that an admin or the provider vouches for, in lower case. */
  readonly address?: string;
  /** Their teams, by the provider's word. */
  readonly groups?: readonly string[];
}

/** The one user of a server that has no authentication. */
export const ANONYMOUS: Actor = { name: 'anonymous', role: 'ADMIN' };

/** Who has each right besides an admin. Everyone may read. */
const RIGHTS = {
  edit: 'EDITOR',
  'report to the catalog': 'INGESTER',
  'change who is in a team': 'ADMIN',
  'link or unlink teams, users and other owners': 'ADMIN',
  'back up or restore': 'ADMIN',
  'manage tokens': 'ADMIN',
  reindex: 'ADMIN',
  purge: 'ADMIN',
} as const;

export type Right = keyof typeof RIGHTS;

function has({ role }: Actor, right: Right): boolean {
  return role === 'ADMIN' || role === RIGHTS[right];
}

export function permit(actor: Actor, right: Right): void {
  if (!has(actor, right)) throw new Refusal('FORBIDDEN', `${mayNot(actor, right)}; ask an admin`);
}

/** What decides who may edit an entity. */
export interface Guarded extends Pick<Merged, 'urn' | 'status' | 'owners' | 'claims'> {
  /** Whether the pipeline tree has a `.meta.yaml` for it, sound or not. */
  readonly hasFile: boolean;
}

/** `selves` are the URNs of the actor and of their teams. */
export function whyNotEdit(actor: Actor, selves: ReadonlySet<string>, entity: Guarded): string | undefined {
  if (actor.role === 'ADMIN') return undefined;
  const { urn } = entity;
  // As written, since a name that merely fits a user must not count as that user.
  const owners = entity.owners.written.map(ownerUrn);
  const ask =
    owners.length > 0 ? `its owner, ${owners.slice(0, 5).map(writtenOwner).join(' or ')}` : 'an editor';
  if (!has(actor, 'edit')) return `${mayNot(actor, 'edit')} ${urn}; ask ${ask}`;
  if (owners.some((owner) => selves.has(owner))) return undefined;
  if (owners.length > 0) return `${actor.name} does not own ${urn}; ask ${ask}`;
  const doubt = whyOwnerIsUnknown(entity);
  return doubt && `the owner of ${urn} is not known, since ${doubt}; ask an admin`;
}

/** Whoever took it now would keep it when its owner shows again. */
function whyOwnerIsUnknown({ status, hasFile, claims }: Guarded): string | undefined {
  if (status === 'REMOVED') return 'it has been removed';
  return hasFile && !claims.some(({ kind }) => kind === 'FILE') ? 'its file is broken' : undefined;
}

function mayNot({ name, role }: Actor, right: Right): string {
  return `${name} has the role ${role.toLowerCase()}, and may not ${right}`;
}

export function roleOf(text: string): Role | undefined {
  return ROLES.find((role) => role === text.trim().toUpperCase());
}

export function parseRole(text: string, what: string): Role {
  const role = roleOf(text);
  if (!role) throw badInput(`${what} must be reader, editor, ingester or admin, but is ${quote(text)}`);
  return role;
}

/** Only ASCII letters are folded, since some others, such as the Kelvin sign, would become one of them. */
export function addressOf(text: unknown): string | undefined {
  return typeof text === 'string' && text.length <= LIMITS.wordBytes && isAddress(text)
    ? text.replace(/[A-Z]/g, (letter) => letter.toLowerCase())
    : undefined;
}

/** What a token knows it by: a user's addresses, or a team's name. No edit can change any of these. */
export function knownAs({ urn, type, name, properties }: Merged): string[] | undefined {
  if (type === 'team') return name.length <= LIMITS.wordBytes ? [name] : undefined;
  if (type !== 'user') return undefined;
  return [urnHints(urn).name, properties.email].flatMap((text) => addressOf(text) ?? []);
}
