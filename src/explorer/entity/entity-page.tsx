import { lazy, type ReactNode, Suspense, useState } from 'react';
import { DroppedEditsProvider } from '../edit/dropped.js';
import { Author } from '../edit/use-draft.js';
import { HealthBanners } from '../health/causes.js';
import { Checks, Runs } from '../health/results.js';
import { Meaning } from '../meaning/cards.js';
import { Removal } from '../meaning/removal.js';
import { isGlossaryType } from '../parts/addresses.js';
import { Card } from '../parts/card.js';
import { Loading } from '../parts/states.js';
import { UnknownTags } from '../tags/inherited.js';
import { Aliases } from './aliases.js';
import { Columns } from './columns.js';
import { Details } from './details.js';
import { Frame } from './frame.js';
import { Joins } from './joins.js';
import { Notices } from './notices.js';
import { Properties } from './properties.js';
import { Related } from './related.js';
import { Deprecation, Description, Owners, Tags } from './values.js';

// Only a term or a domain needs these lists, so a table's page does not load their script.
const Contents = lazy(() => import('../meaning/contents.js'));

export default function EntityPage(): ReactNode {
  return (
    <Frame>
      {(entity, viewer) => (
        <Author key={viewer} value={viewer}>
          <DroppedEditsProvider>
            <HealthBanners entity={entity} />
            <Notices entity={entity} />
            <UnknownTags urn={entity.urn} />
            <div className="overview">
              <div className="stack">
                <Description entity={entity} />
                {isGlossaryType(entity.type) && (
                  <Suspense fallback={<Loading />}>
                    <Contents type={entity.type} urn={entity.urn} />
                  </Suspense>
                )}
                <Columns entity={entity} />
                <Checks urn={entity.urn} />
                <Runs urn={entity.urn} />
                <Joins entity={entity} />
                {entity.sql && <Sql sql={entity.sql} />}
                <Related entity={entity} />
                <Properties entity={entity} />
              </div>
              <div className="stack">
                <Owners entity={entity} />
                <Tags entity={entity} />
                <Meaning entity={entity} />
                <Details entity={entity} />
                <Aliases entity={entity} />
                <Deprecation entity={entity} />
                <Removal entity={entity} />
              </div>
            </div>
          </DroppedEditsProvider>
        </Author>
      )}
    </Frame>
  );
}

const SQL_PREVIEW = { lines: 16, characters: 2000 } as const;

function Sql({ sql }: { sql: string }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const whole = sql.trim();
  // Compiled templates leave many blank lines, which would fill the preview.
  const lines = whole
    .slice(0, SQL_PREVIEW.characters)
    .split('\n')
    .filter((line) => line.trim() !== '');
  const isLong = whole.length > SQL_PREVIEW.characters || lines.length > SQL_PREVIEW.lines;
  return (
    <Card title="SQL">
      <pre>{isLong && !showsAll ? lines.slice(0, SQL_PREVIEW.lines).join('\n') : whole}</pre>
      {isLong && (
        <button
          type="button"
          className="link show-more"
          aria-expanded={showsAll}
          onClick={() => setShowsAll(!showsAll)}
        >
          {showsAll ? 'Show less' : 'Show all'}
        </button>
      )}
    </Card>
  );
}
