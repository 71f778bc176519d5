// The token that the Explorer sends, and whether the server has turned it down.
import { useSyncExternalStore } from 'react';
import { hasUnsavedText } from '../edit/use-draft.js';

export interface ProviderInfo {
  readonly issuer: string;
  readonly audience: string;
  readonly clientId: string;
  readonly scopes: readonly string[];
}

/** What it takes to get the next token from the provider. */
export interface Renewal {
  readonly provider: ProviderInfo;
  readonly refreshToken: string;
}

export interface Tokens {
  readonly token: string;
  readonly renewal?: Renewal;
}

/** What the server says when it wants a token. */
export interface Challenge {
  /** Why the token that was sent was refused. */
  readonly reason?: string;
  readonly provider?: ProviderInfo;
  /** Whether the token is sound, but its holder has no role. */
  readonly isKeptOut?: boolean;
}

/** The token's key in localStorage. GraphiQL's page reads it too. */
const KEY = 'metagraph-token';
const RENEWAL_KEY = 'metagraph-renewal';
/** Changes with every sign-in. The token cannot stand for that, since it also changes when it is renewed. */
const SIGNED_IN_KEY = 'metagraph-signed-in-at';
const changes = new EventTarget();
let challenge: Challenge | undefined;

export function storedToken(): string | null {
  return localStorage.getItem(KEY);
}

export function storedRenewal(): Renewal | null {
  return JSON.parse(localStorage.getItem(RENEWAL_KEY) ?? 'null');
}

export function forgetRenewal(): void {
  localStorage.removeItem(RENEWAL_KEY);
}

export function storeTokens({ token, renewal }: Tokens): void {
  if (renewal) localStorage.setItem(RENEWAL_KEY, JSON.stringify(renewal));
  else forgetRenewal();
  localStorage.setItem(KEY, token);
}

/** Signing in or out reloads the page, so that no data fetched as another user is left. */
export function signIn(tokens: Tokens, address: string = location.href): void {
  storeTokens(tokens);
  localStorage.setItem(SIGNED_IN_KEY, String(Date.now()));
  history.replaceState(null, '', address);
  location.reload();
}

export function signOut(): void {
  if (hasUnsavedText() && !confirm('Sign out, and discard what you typed but did not save?')) return;
  localStorage.removeItem(KEY);
  localStorage.removeItem(SIGNED_IN_KEY);
  forgetRenewal();
  sessionStorage.clear();
  location.reload();
}

// All tabs share the token, so a sign-in or sign-out in another tab changes who this one acts as.
addEventListener('storage', ({ key, newValue }) => {
  const hasChanged = newValue === null ? key === KEY || key === null : key === SIGNED_IN_KEY;
  // A tab that has just come back from the provider is about to sign in itself.
  if (hasChanged && location.pathname !== '/signed-in') location.reload();
});

export function demandSignIn(next: Challenge): void {
  challenge ??= next;
  changes.dispatchEvent(new Event('change'));
}

export function useChallenge(): Challenge | undefined {
  return useSyncExternalStore(subscribe, () => challenge);
}

function subscribe(listener: () => void): () => void {
  changes.addEventListener('change', listener);
  return () => changes.removeEventListener('change', listener);
}
