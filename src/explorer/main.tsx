import '@fontsource-variable/inter/wght.css';
import './parts/base.css';
import './parts/parts.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { lazy, type ReactNode, StrictMode, Suspense } from 'react';
import { createRoot } from 'react-dom/client';
import { cache } from './api/client.js';
import { stayLive } from './api/live.js';
import { useChallenge } from './session/session.js';
import { ErrorBoundary } from './shell/error-boundary.js';
import { Shell } from './shell/shell.js';

const SignIn = lazy(() => import('./session/sign-in.js'));

/** Shows its children until the server asks for a token. */
function SignInGate({ children }: { children: ReactNode }): ReactNode {
  const challenge = useChallenge();
  if (!challenge && location.pathname !== '/signed-in') return children;
  return (
    <ErrorBoundary>
      <Suspense>
        <SignIn challenge={challenge} />
      </Suspense>
    </ErrorBoundary>
  );
}

createRoot(document.getElementById('root') ?? document.body).render(
  <StrictMode>
    <QueryClientProvider client={cache}>
      <SignInGate>
        <Shell />
      </SignInGate>
    </QueryClientProvider>
  </StrictMode>,
);
stayLive();
