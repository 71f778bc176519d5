import '@fontsource-variable/inter/wght.css';
import './parts/base.css';
import './parts/parts.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { cache } from './api/client.js';
import { stayLive } from './api/live.js';
import { Gate } from './session/gate.js';
import { Shell } from './shell/shell.js';

createRoot(document.getElementById('root') ?? document.body).render(
  <StrictMode>
    <QueryClientProvider client={cache}>
      <Gate>
        <Shell />
      </Gate>
    </QueryClientProvider>
  </StrictMode>,
);
stayLive();
