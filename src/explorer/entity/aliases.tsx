import { useMutation } from '@tanstack/react-query';
import { Link2, Unlink } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { mutate } from '../api/client.js';
import { graphql } from '../generated/gql.js';
import { Card } from '../parts/card.js';
import { Loading, Notice } from '../parts/states.js';
import type { Entity } from './entity.js';

const Linker = lazy(() => import('../edit/linker.js'));

const UNLINK = graphql(`
  mutation Unlink($urn: String!, $sameAs: String!) {
    unlinkEntities(urn: $urn, sameAs: $sameAs) { urn }
  }
`);

export function Aliases({ entity }: { entity: Entity }): ReactNode {
  const { urn, aliases, viewerCanEdit } = entity;
  const [isLinking, setIsLinking] = useState(false);
  const unlinking = useMutation({ mutationFn: (sameAs: string) => mutate(UNLINK, { urn, sameAs }) });
  if (aliases.length === 0 && !viewerCanEdit) return null;
  const link = viewerCanEdit && (
    <button
      type="button"
      className="button small"
      aria-expanded={isLinking}
      onClick={() => setIsLinking(!isLinking)}
    >
      <Link2 aria-hidden /> Link
    </button>
  );
  return (
    <Card title="Also known as" aside={link}>
      <div className="stack tight">
        {aliases.length === 0 && <p className="muted">It has no other URN.</p>}
        {aliases.length > 0 && (
          <ul className="aliases">
            {aliases.map((alias) => (
              <li key={alias}>
                <span className="mono">{alias}</span>
                {viewerCanEdit && (
                  <button
                    type="button"
                    className="icon-button"
                    title="Unlink"
                    aria-label={`Unlink ${alias}`}
                    onClick={() =>
                      !unlinking.isPending &&
                      confirm(`Make ${alias} an entity of its own?`) &&
                      unlinking.mutate(alias)
                    }
                  >
                    <Unlink aria-hidden />
                  </button>
                )}
              </li>
            ))}
          </ul>
        )}
        {unlinking.error && <Notice tone="danger">{unlinking.error.message}</Notice>}
        {viewerCanEdit && isLinking && (
          <Suspense fallback={<Loading />}>
            <Linker urn={urn} onDone={() => setIsLinking(false)} />
          </Suspense>
        )}
      </div>
    </Card>
  );
}
