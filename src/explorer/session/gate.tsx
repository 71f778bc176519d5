import { lazy, type ReactNode, Suspense } from 'react';
import { useChallenge } from './session.js';

const SignIn = lazy(() => import('./sign-in.js'));

/** Shows its children until the server asks for a token. */
export function Gate({ children }: { children: ReactNode }): ReactNode {
  const challenge = useChallenge();
  if (!challenge && location.pathname !== '/signed-in') return children;
  return (
    <Suspense>
      <SignIn challenge={challenge} />
    </Suspense>
  );
}
