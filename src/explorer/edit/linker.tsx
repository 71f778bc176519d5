import './editor.css';
import { type ReactNode, useState } from 'react';
import { request } from '../api/client.js';
import { useData, usePages } from '../api/hooks.js';
import type { Named } from '../api/names.js';
import { graphql } from '../generated/gql.js';
import { OWNER_TYPES } from '../parts/addresses.js';
import { typeLabel } from '../parts/format.js';
import { ListFooter, Waiting } from '../parts/states.js';
import { useDebounced } from '../parts/use-debounced.js';
import { focusAtEnd } from './text-input.js';
import { CancelButton, useWrite, WriteFailure } from './use-write.js';

const TYPES = graphql(`
  query CandidateTypes($text: String!) {
    search(text: $text, filter: { statuses: [ACTIVE, PLACEHOLDER, REMOVED] }, first: 0) { types { value } }
  }
`);

const CANDIDATES = graphql(`
  query Candidates($text: String!, $types: [String!], $after: String) {
    search(text: $text, filter: { types: $types, statuses: [ACTIVE, PLACEHOLDER, REMOVED] }, first: 6, after: $after) {
      nodes { entity { ...Named location viewerCanEdit } }
      pageInfo { hasNextPage endCursor }
    }
  }
`);

const LINK = graphql(`
  mutation Link($urn: String!, $sameAs: String!) {
    linkEntities(urn: $urn, sameAs: $sameAs) { urn }
  }
`);

/** Types that can be one thing under two names. Tools have many words for stored data, so all other types count as that. */
const KINDS: readonly (readonly string[])[] = [
  OWNER_TYPES,
  ['dashboard', 'chart', 'exposure', 'report'],
  ['job', 'application', 'api', 'consumer_group'],
  ['metric'],
  ['document', 'repository'],
];

function canBeSame(one: string, other: string): boolean {
  const kindOf = (type: string): unknown => KINDS.find((kind) => kind.includes(type));
  const kinds = [kindOf(one), kindOf(other)];
  return kinds[0] === kinds[1] || ([one, other].includes('unknown') && !kinds.includes(OWNER_TYPES));
}

/** A form for finding another entity that is the same as this one, and linking the two. */
export function Linker({ entity: { urn, type }, onDone }: { entity: Named; onDone: () => void }): ReactNode {
  const [typed, setTyped] = useState('');
  const [chosen, setChosen] = useState<string>();
  const text = useDebounced(typed.trim());
  const found = useData(TYPES, { text }, { enabled: text !== '', keepsLast: true });
  const types = found.data?.search.types.map(({ value }) => value).filter((other) => canBeSame(type, other));
  const linking = useWrite((sameAs: string, signal) => request(LINK, { urn, sameAs }, signal), onDone);
  return (
    <form
      className="editor"
      aria-label="Link to the same entity"
      onKeyDown={({ key }) => key === 'Escape' && (linking.isPending ? linking.stopWaiting : onDone)()}
      onSubmit={(event) => {
        event.preventDefault();
        if (chosen) linking.run(chosen);
      }}
    >
      <p className="hint">
        If another tool has this {typeLabel(type)} under another name, find it to show the two as one.
      </p>
      <input
        ref={focusAtEnd}
        aria-label="Its other name or URN"
        placeholder="Its other name or URN"
        value={typed}
        onChange={(event) => {
          setTyped(event.target.value);
          setChosen(undefined);
        }}
      />
      {text !== '' && (found.error || !types) && <Waiting {...found} />}
      {text !== '' && types && <Candidates {...{ text, types, chosen }} self={urn} onChoose={setChosen} />}
      <WriteFailure {...linking} />
      <div className="row">
        {chosen && (
          <button type="submit" className="button primary" aria-disabled={linking.isPending}>
            Make them one
          </button>
        )}
        <CancelButton write={linking} onCancel={onDone} />
      </div>
    </form>
  );
}

interface CandidatesProps {
  readonly text: string;
  readonly types: string[];
  readonly self: string;
  readonly chosen?: string;
  readonly onChoose: (urn: string) => void;
}

function Candidates({ text, types, self, chosen, onChoose }: CandidatesProps): ReactNode {
  const pages = usePages(CANDIDATES, { text, types }, ({ search }) => search);
  const candidates = pages.items.map(({ entity }) => entity).filter(({ urn }) => urn !== self);
  return (
    <>
      {pages.first && candidates.length === 0 && <p className="muted">Nothing else of this kind matches.</p>}
      {candidates.map(({ urn, name, type, location, viewerCanEdit }) => (
        <label key={urn} className="candidate" title={urn}>
          <input
            type="radio"
            name="same"
            checked={urn === chosen}
            disabled={!viewerCanEdit}
            onChange={() => onChoose(urn)}
          />
          <span>
            <strong>{name}</strong> {!viewerCanEdit && <span className="badge">Not yours to edit</span>}
            <span className="hint">
              {typeLabel(type)} in {location.join(' / ') || urn}
            </span>
          </span>
        </label>
      ))}
      <ListFooter pages={pages} />
    </>
  );
}
