import type { ReactNode } from 'react';
import { KeepsDropped } from '../edit/dropped.js';
import { Aliases } from './aliases.js';
import { Columns } from './columns.js';
import { Details } from './details.js';
import { Frame } from './frame.js';
import { Notices } from './notices.js';
import { Properties } from './properties.js';
import { Related } from './related.js';
import { Sql } from './sql.js';
import { Deprecation, Description, Owners, Tags } from './values.js';

export default function EntityPage(): ReactNode {
  return (
    <Frame>
      {(entity) => (
        <KeepsDropped>
          <Notices entity={entity} />
          <div className="overview">
            <div className="stack">
              <Description entity={entity} />
              <Columns entity={entity} />
              {entity.sql && <Sql sql={entity.sql} />}
              <Related urn={entity.urn} />
              <Properties entity={entity} />
            </div>
            <div className="stack">
              <Owners entity={entity} />
              <Tags entity={entity} />
              <Details entity={entity} />
              <Aliases entity={entity} />
              <Deprecation entity={entity} />
            </div>
          </div>
        </KeepsDropped>
      )}
    </Frame>
  );
}
