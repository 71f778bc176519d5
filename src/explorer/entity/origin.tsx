import { CornerDownRight, FileCode2, type LucideIcon, Pencil, Rss } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useDropped } from '../edit/dropped.js';
import type { Field } from '../edit/fields.js';
import { revert } from '../edit/save.js';
import { useWrite, WriteButton, WriteFailure } from '../edit/use-write.js';
import type { OriginInfoFragment } from '../generated/graphql.js';
import { byAuthor, counted } from '../parts/format.js';
import { Time } from '../parts/time.js';
import type { Entity } from './entity.js';

const LOOKS: Readonly<Record<OriginInfoFragment['kind'], readonly [LucideIcon, (name: string) => string]>> = {
  EDIT: [Pencil, (author) => `Edited${byAuthor(author)}`],
  FILE: [FileCode2, (path) => `From ${path.slice(path.lastIndexOf('/') + 1)}`],
  FEED: [Rss, (feed) => `From ${feed}`],
  INHERITED: [
    CornerDownRight,
    (column) => `Inherited from ${column.slice(column.lastIndexOf(':') + 1).replace('#', '.')}`,
  ],
};

export function originLabel({ kind, name }: OriginInfoFragment): string {
  return LOOKS[kind][1](name);
}

export function Origin({
  origin,
  isBrief = false,
}: {
  origin: OriginInfoFragment;
  isBrief?: boolean;
}): ReactNode {
  const [Icon] = LOOKS[origin.kind];
  return (
    <span className="origin" title={`${origin.name}, ${new Date(origin.at).toLocaleString()}`}>
      <Icon aria-hidden />
      <span>
        {originLabel(origin)}
        {!isBrief && (
          <>
            , <Time at={origin.at} />
          </>
        )}
      </span>
    </span>
  );
}

interface Props {
  readonly entity: Entity;
  readonly field: Field;
  /** An origin that goes without saying here. */
  readonly implied?: OriginInfoFragment;
  readonly isBrief?: boolean;
}

/** Shows where a value came from and which values it overrides, with a button to drop or restore an edit. */
export function Provenance({ entity, field, implied, isBrief }: Props): ReactNode {
  const { origin, others: beneath } = field.sources(entity);
  const [choice, setChoice] = useState<boolean>();
  // Only a link puts one person's edit beneath another's, and neither of them may know of it.
  const showsBeneath = choice ?? beneath.some((said) => said.origin.kind === 'EDIT');
  const { edits, remember } = useDropped();
  const dropped = edits.get(field.label)?.text;
  const isEdit = origin?.kind === 'EDIT';
  const saving = useWrite((text: string, signal) => {
    if (isEdit) remember(field, field.read(entity));
    return revert(entity, field, text, signal);
  });
  const isImplied = origin?.kind === implied?.kind && origin?.name === implied?.name && beneath.length === 0;
  if ((!origin || isImplied) && !dropped) return null;
  return (
    <div className="provenance">
      <div className="row">
        {origin && <Origin origin={origin} isBrief={isBrief} />}
        {beneath.length > 0 && (
          <button
            type="button"
            className="link"
            aria-expanded={showsBeneath}
            onClick={() => setChoice(!showsBeneath)}
          >
            {counted(beneath.length, 'other version')}
          </button>
        )}
        {entity.viewerCanEdit && (isEdit || dropped) && (
          <WriteButton
            className="link"
            label={`${isEdit ? 'Drop' : 'Restore'} edit of ${field.label}`}
            write={{ ...saving, run: () => saving.run(isEdit ? '' : (dropped ?? '')) }}
          >
            {isEdit ? 'Drop edit' : 'Restore edit'}
          </WriteButton>
        )}
      </div>
      <WriteFailure {...saving} />
      {showsBeneath &&
        beneath.map((said) => (
          <blockquote key={`${said.origin.kind} ${said.origin.name} ${said.text}`}>
            {said.text}
            <Origin origin={said.origin} />
          </blockquote>
        ))}
    </div>
  );
}
