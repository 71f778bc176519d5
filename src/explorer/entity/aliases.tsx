import { Link2, Unlink } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { request } from '../api/client.js';
import { Linker } from '../edit/linker.js';
import { useWrite, WriteFailure } from '../edit/use-write.js';
import { graphql } from '../generated/gql.js';
import { Card } from '../parts/card.js';
import { Wrapped } from '../parts/wrapped.js';
import type { Entity } from './entity.js';

const UNLINK = graphql(`
  mutation Unlink($urn: String!, $sameAs: String!) {
    unlinkEntities(urn: $urn, sameAs: $sameAs) { urn }
  }
`);

export function Aliases({ entity }: { entity: Entity }): ReactNode {
  const { urn, aliases, viewerCanEdit } = entity;
  const [isLinking, setIsLinking] = useState(false);
  const unlinking = useWrite((sameAs: string, signal) => request(UNLINK, { urn, sameAs }, signal));
  const button = useRef<HTMLButtonElement>(null);
  const stopLinking = (): void => {
    setIsLinking(false);
    button.current?.focus();
  };
  if (aliases.length === 0 && !viewerCanEdit) return null;
  const link = viewerCanEdit && (
    <button
      type="button"
      ref={button}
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
        {aliases.length === 0 && <p className="muted">No other name is linked to it.</p>}
        {aliases.length > 0 && (
          <ul className="aliases">
            {aliases.map((alias) => (
              <li key={alias}>
                <span className="mono">
                  <Wrapped name={alias} />
                </span>
                {viewerCanEdit && (
                  <button
                    type="button"
                    className="icon-button"
                    title="Unlink"
                    aria-label={`Unlink ${alias}`}
                    onClick={() =>
                      !unlinking.isPending &&
                      confirm(`Make ${alias} an entity of its own?`) &&
                      unlinking.run(alias)
                    }
                  >
                    <Unlink aria-hidden />
                  </button>
                )}
              </li>
            ))}
          </ul>
        )}
        <WriteFailure {...unlinking} />
        {viewerCanEdit && isLinking && <Linker entity={entity} onDone={stopLinking} />}
      </div>
    </Card>
  );
}
