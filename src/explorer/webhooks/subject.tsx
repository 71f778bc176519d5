// The part of the form that chooses which entities a webhook is about.
import { type ReactNode, useState } from 'react';
import { useData } from '../api/hooks.js';
import { useNames } from '../api/names.js';
import { graphql } from '../generated/gql.js';
import type { EntityFilter } from '../generated/graphql.js';
import { OWNER_TYPES } from '../parts/addresses.js';
import { counted, typeLabel } from '../parts/format.js';
import { Waiting } from '../parts/states.js';
import { useDebounced } from '../parts/use-debounced.js';
import { Choice, keysOf } from './choice.js';

const FIELDS = {
  all: { label: 'Everything' },
  owners: { label: 'An owner' },
  location: { label: 'A folder' },
  tags: { label: 'Tags' },
  urns: { label: 'One entity' },
} as const;

/** One field of an entity filter, and its values. */
export interface Subject {
  readonly field: keyof typeof FIELDS;
  readonly values: readonly string[];
}

export function filterFor({ field, values }: Subject): EntityFilter | undefined {
  return field === 'all' ? undefined : { [field]: values };
}

interface Props {
  readonly subject: Subject;
  readonly onChange: (subject: Subject) => void;
  /** Shown unless the webhook is about everything. */
  readonly children: ReactNode;
}

export function SubjectFields({ subject, onChange, children }: Props): ReactNode {
  const { field, values } = subject;
  const picking: PickerProps = { values, onPick: (values) => onChange({ field, values }) };
  return (
    <fieldset>
      <legend>About</legend>
      <div className="options">
        {keysOf(FIELDS).map((each) => (
          <Choice
            key={each}
            group="about"
            {...FIELDS[each]}
            isChosen={each === field}
            onChange={() => onChange({ field: each, values: [] })}
          />
        ))}
      </div>
      {field !== 'all' && (
        <div className="stack tight subject">
          {field === 'owners' && (
            <EntityPicker label="Find a team or a user" types={[...OWNER_TYPES]} {...picking} />
          )}
          {field === 'location' && <FolderPicker {...picking} />}
          {field === 'tags' && <TagsInput {...picking} />}
          {field === 'urns' && <EntityPicker label="Find an entity" {...picking} />}
          {values.length > 0 && <Reach subject={subject} />}
          {children}
        </div>
      )}
    </fieldset>
  );
}

interface PickerProps {
  readonly values: readonly string[];
  readonly onPick: (values: readonly string[]) => void;
}

const MATCHES = graphql(`
  query WebhookSubjects($text: String!, $types: [String!]) {
    search(text: $text, filter: { types: $types, statuses: [ACTIVE, PLACEHOLDER] }, first: 6) {
      nodes { entity { ...Named location } }
    }
  }
`);

function EntityPicker({
  label,
  types,
  values,
  onPick,
}: PickerProps & { label: string; types?: string[] }): ReactNode {
  const [typed, setTyped] = useState('');
  const text = useDebounced(typed.trim());
  const query = useData(MATCHES, { text, types }, { enabled: text !== '', keepsLast: true });
  const found = text === '' ? [] : (query.data?.search.nodes.map(({ entity }) => entity) ?? []);
  const named = useNames(values);
  // What is chosen stays in sight, whatever is typed afterwards.
  const kept = values.filter((urn) => !found.some((entity) => entity.urn === urn));
  const options = [...kept.map((urn) => ({ ...named(urn), location: [] })), ...found];
  return (
    <>
      <input
        aria-label={label}
        placeholder={label}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
      />
      {options.map(({ urn, name, type, location }) => (
        <Choice
          key={urn}
          group="entity"
          label={name}
          hint={location.length > 0 ? `${typeLabel(type)} in ${location.join(' / ')}` : urn}
          isChosen={values.includes(urn)}
          onChange={() => onPick([urn])}
        />
      ))}
      {text !== '' && (query.error || !query.data) && <Waiting {...query} />}
      {text !== '' && query.data && found.length === 0 && <p className="muted">Nothing matches.</p>}
    </>
  );
}

const FOLDERS = graphql(`
  query WebhookFolders($location: [String!]) { browse(location: $location) { value } }
`);

/** A list for each level that is chosen, and one for the level below. */
function FolderPicker({ values, onPick }: PickerProps): ReactNode {
  const parents = [[], ...values.map((_, at) => values.slice(0, at + 1))];
  return (
    <div className="row">
      {parents.map((parent) => (
        <FolderSelect key={JSON.stringify(parent)} parent={parent} values={values} onPick={onPick} />
      ))}
    </div>
  );
}

function FolderSelect({ parent, values, onPick }: PickerProps & { parent: string[] }): ReactNode {
  const query = useData(FOLDERS, { location: parent });
  const isTop = parent.length === 0;
  if (!query.data) return <Waiting {...query} />;
  if (query.data.browse.length === 0 && !isTop) return null;
  return (
    <select
      aria-label={isTop ? 'Folder' : `Folder in ${parent.join(' / ')}`}
      value={values[parent.length] ?? ''}
      onChange={({ target: { value } }) => onPick(value ? [...parent, value] : parent)}
    >
      <option value="">{isTop ? 'Choose a folder' : 'All of it'}</option>
      {query.data.browse.map(({ value }) => (
        <option key={value} value={value}>
          {value}
        </option>
      ))}
    </select>
  );
}

function TagsInput({ onPick }: PickerProps): ReactNode {
  const label = 'Any of these tags, parted by commas';
  const tagsIn = (text: string): string[] =>
    text
      .split(',')
      .map((tag) => tag.trim())
      .filter(Boolean);
  return (
    <input aria-label={label} placeholder={label} onChange={({ target }) => onPick(tagsIn(target.value))} />
  );
}

const REACH = graphql(`
  query WebhookReach($filter: EntityFilter) { entities(filter: $filter, first: 0) { totalCount } }
`);

/** Says when a choice covers nothing, since a misspelt tag would leave the webhook silent. */
function Reach({ subject }: { subject: Subject }): ReactNode {
  const count = useData(REACH, { filter: filterFor(subject) }, { keepsLast: true }).data?.entities.totalCount;
  return (
    <p role="status" className="muted">
      {count !== undefined &&
        `That covers ${count === 0 ? 'nothing' : counted(count, 'entity')} today, not counting what is upstream.`}
    </p>
  );
}
