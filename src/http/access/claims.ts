import type { JWTPayload } from 'jose';
import { type Actor, addressOf, ROLES, type Role, roleOf } from '../../model/access.js';
import { storableText } from '../../model/json.js';

export interface ClaimNames {
  readonly roleClaim: string;
  readonly groupsClaim: string;
  /** For someone whose claim names no role. */
  readonly defaultRole: Role;
}

/** `name` and `preferred_username` are whatever a person typed, so they are not read at all. */
export function actorOfClaims(
  claims: JWTPayload,
  { roleClaim, groupsClaim, defaultRole }: ClaimNames,
): Actor {
  const isVerified = claims.email_verified === true || claims.email_verified === 'true';
  const address = isVerified ? addressOf(textsAt(claims, 'email')[0]) : undefined;
  const roles = textsAt(claims, roleClaim).map(roleOf);
  return {
    // The prefix keeps a subject from passing for an address or for a token's name.
    name: address ?? `oidc:${storableText(String(claims.sub))}`,
    role: ROLES.find((role) => roles.includes(role)) ?? defaultRole,
    address,
    groups: textsAt(claims, groupsClaim),
  };
}

/** A name may be a URL with dots in it, or a path such as `realm_access.roles`. */
function textsAt(claims: JWTPayload, name: string): string[] {
  const value = claims[name] ?? name.split('.').reduce<unknown>((object, key) => Object(object)[key], claims);
  return [value].flat().flatMap((item) => (typeof item === 'string' ? storableText(item) : []));
}
