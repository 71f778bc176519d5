import './meaning.css';
import { BadgeAlert, BadgeCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { lastPartOf } from '../api/names.js';
import { graphql } from '../generated/gql.js';
import type { CertifiedFragment } from '../generated/graphql.js';
import { Badge, type Look } from '../health/mark.js';
import { address, type GlossaryType } from '../parts/addresses.js';

graphql(`
  fragment Certified on Entity { certification { text } certificationNeedsReview }
`);

const CERTIFIED: Look = { label: 'Certified', tone: 'info', Icon: BadgeCheck };
const NEEDS_REVIEW: Look = { label: 'Certified, needs review', tone: 'warning', Icon: BadgeAlert };

export function CertifiedMark({ entity }: { entity: CertifiedFragment }): ReactNode {
  return entity.certification && <Badge look={entity.certificationNeedsReview ? NEEDS_REVIEW : CERTIFIED} />;
}

/** A term or a domain that is in use though the glossary lacks it. It links to the form that makes it. */
export function NotDefined({ type, urn }: { type: GlossaryType; urn: string }): ReactNode {
  const name = lastPartOf(urn);
  return (
    <Link className="chip not-defined" href={address('/new', { type, name })} title={`Define this ${type}`}>
      <span className="clip">{name}</span> <span className="nowrap">(not defined)</span>
    </Link>
  );
}
