import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { request } from '../api/client.js';
import { useWrite, WriteButton, WriteFailure } from '../edit/use-write.js';
import { graphql } from '../generated/gql.js';
import { Removed } from '../meaning/removal.js';
import { counted } from '../parts/format.js';
import { Markdown } from '../parts/markdown.js';
import { Notice } from '../parts/states.js';
import type { Entity } from './entity.js';
import { WhomToAsk } from './whom-to-ask.js';

const PROMOTE = graphql(`
  mutation Promote($namespace: String!, $layer: String!, $name: String!) {
    promoteEdits(namespace: $namespace, layer: $layer, name: $name) { version }
  }
`);

/** What a reader should know before trusting the rest of the page. */
export function Notices({ entity }: { entity: Entity }): ReactNode {
  const { status, deprecation, tableMetadata, viewerCanEdit, setAsideEdits } = entity;
  const problems = [...new Set(tableMetadata?.metaFile?.problems)];
  return (
    <>
      {!viewerCanEdit && (
        <p className="read-only">
          <Lock aria-hidden /> <WhomToAsk entity={entity} />
        </p>
      )}
      {status === 'REMOVED' && <Removed entity={entity} />}
      {status === 'PLACEHOLDER' && (
        <Notice tone="info">
          Only its name is known: something else refers to it, but no tool has reported it.
        </Notice>
      )}
      {deprecation && (
        <Notice tone="warning">
          <strong>Deprecated</strong>
          <Markdown text={deprecation} />
        </Notice>
      )}
      {setAsideEdits.length > 0 && (
        <Notice tone="info">
          <details>
            <summary>
              <strong>{counted(setAsideEdits.length, 'edit')} set aside,</strong> made before this was known
              to have another owner
            </summary>
            <ul>
              {setAsideEdits.map(({ field, text, origin }) => (
                <li key={`${field} ${origin.name} ${text}`}>
                  <code>{field}</code> by {origin.name}: {text}
                </li>
              ))}
            </ul>
          </details>
        </Notice>
      )}
      {problems.length > 0 && (
        <Notice tone="warning">
          <strong>Its files have {counted(problems.length, 'problem')}</strong>
          <ul className="mono">
            {problems.map((problem) => (
              <li key={problem}>{problem}</li>
            ))}
          </ul>
        </Notice>
      )}
      {tableMetadata && tableMetadata.drift.length > 0 && (
        <Drift table={tableMetadata} canEdit={viewerCanEdit} />
      )}
    </>
  );
}

/** Puts the name of a field that has drifted in words, such as "term revenue on total" for `columns.total.terms.revenue`. */
function inWords(field: string): string {
  return field
    .replace(/^columns\.(.*)\.terms\.(.*)/s, 'term $2 on $1')
    .replace(/^columns\./, 'description of ')
    .replace(/^terms\./, 'term ')
    .replace(/^properties\./, 'property ');
}

function Drift({
  table,
  canEdit,
}: {
  table: NonNullable<Entity['tableMetadata']>;
  canEdit: boolean;
}): ReactNode {
  const { namespace, layer, name, drift, metaFile } = table;
  const promotion = useWrite((_, signal) => request(PROMOTE, { namespace, layer, name }, signal));
  const file = metaFile?.path.split('/').at(-1) ?? '.meta.yaml';
  return (
    <Notice tone="info">
      <details className="drift">
        <summary>
          <strong>
            {file} lacks {counted(drift.length, 'edit')}:
          </strong>{' '}
          {drift
            .slice(0, 5)
            .map(({ field }) => inWords(field))
            .join(', ')}
          {drift.length > 5 && '…'}
        </summary>
        <table className="grid stacks">
          <thead>
            <tr>
              <th>Field</th>
              <th>Edited</th>
              <th>In the file</th>
            </tr>
          </thead>
          <tbody>
            {drift.map(({ field, edited, inFile }) => (
              <tr key={field}>
                <th scope="row">{inWords(field)}</th>
                <td>{edited}</td>
                <td className="muted">{inFile ?? 'Nothing'}</td>
              </tr>
            ))}
          </tbody>
        </table>
        {canEdit && (
          <div className="row">
            <WriteButton className="button" write={promotion}>
              Move the edits into the file
            </WriteButton>
            <span className="muted">
              If the tree is deployed from git, run <code>metagraph drift --write</code> there instead.
            </span>
          </div>
        )}
        <WriteFailure {...promotion} />
      </details>
    </Notice>
  );
}
