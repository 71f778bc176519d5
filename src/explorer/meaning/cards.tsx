// The cards for an entity's certification, domain, terms, synonyms and parent.
import { BadgeCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { save } from '../edit/save.js';
import { EditButton, useEditor } from '../edit/use-editor.js';
import { useWrite, WriteButton, WriteFailure } from '../edit/use-write.js';
import type { Entity } from '../entity/entity.js';
import { Provenance } from '../entity/origin.js';
import { TermGroups } from '../entity/tag-groups.js';
import { FieldCard } from '../entity/values.js';
import { isGlossaryType, OWNER_TYPES } from '../parts/addresses.js';
import { Card } from '../parts/card.js';
import { EntityLink } from '../parts/links.js';
import { Markdown } from '../parts/markdown.js';
import { Notice } from '../parts/states.js';
import { CERTIFICATION, DOMAIN, parentField, SYNONYMS, TERMS } from './fields.js';
import { NotDefined } from './marks.js';

/** Shows the cards that suit the entity's type, and any other for which it has a value. */
export function Meaning({ entity }: { entity: Entity }): ReactNode {
  const { type, synonyms, parent, domain, sourcedDomain, certification } = entity;
  const isData = !isGlossaryType(type) && !OWNER_TYPES.includes(type);
  const hasTerms = entity.sourcedTerms.length + entity.hiddenTerms.length > 0;
  return (
    <>
      {(isData || certification) && <Certification entity={entity} />}
      {(isGlossaryType(type) || synonyms.length > 0) && (
        <FieldCard entity={entity} field={SYNONYMS} title="Synonyms" none="No other names.">
          {synonyms.length > 0 && <p>{synonyms.join(', ')}</p>}
        </FieldCard>
      )}
      {isGlossaryType(type) && (
        <FieldCard
          entity={entity}
          field={parentField(type)}
          title="Parent"
          none={`Not below another ${type}.`}
        >
          {parent && <EntityLink entity={parent} />}
        </FieldCard>
      )}
      {(type !== 'domain' || sourcedDomain) && (
        <FieldCard entity={entity} field={DOMAIN} title="Domain" none="In no domain.">
          {domain ? (
            <EntityLink entity={domain} />
          ) : (
            sourcedDomain && <NotDefined type="domain" urn={sourcedDomain.text} />
          )}
        </FieldCard>
      )}
      {(isData || hasTerms) && (
        <FieldCard entity={entity} field={TERMS} title="Terms" none="No terms.">
          {hasTerms && <TermGroups carrier={entity} />}
        </FieldCard>
      )}
    </>
  );
}

function Certification({ entity }: { entity: Entity }): ReactNode {
  const { urn, certification, certificationNeedsReview } = entity;
  const editing = useEditor(entity, CERTIFICATION);
  const note = CERTIFICATION.read(entity);
  const renewal = useWrite((_, signal) => save(urn, CERTIFICATION, note, note, signal));
  const certify = !editing.editor && editing.opener && (
    <button className="button small" {...editing.opener} aria-label={undefined}>
      <BadgeCheck aria-hidden /> Certify
    </button>
  );
  return (
    <Card title="Certification" aside={certification ? <EditButton {...editing} /> : certify}>
      {editing.editor ?? (
        <>
          {certification ? <Markdown text={note} /> : <p className="muted">Not certified.</p>}
          <Provenance entity={entity} field={CERTIFICATION} />
          {certification && (
            <div className="renewal">
              {certificationNeedsReview && (
                <Notice tone="warning">
                  <strong>Needs review.</strong> A column has been dropped or has changed its type since this
                  was certified.
                </Notice>
              )}
              {editing.opener && (
                <WriteButton className="button small" write={renewal}>
                  Renew in my name
                </WriteButton>
              )}
              <WriteFailure {...renewal} />
            </div>
          )}
        </>
      )}
    </Card>
  );
}
