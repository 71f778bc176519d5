import { Fragment, type ReactNode } from 'react';
import { Link } from 'wouter';
import { address } from '../parts/addresses.js';
import type { Entity } from './entity.js';

const MOST_NAMED = 3;

/** Tells a viewer who may not edit an entity why, and whom to ask for a change. */
export function WhomToAsk({ entity: { editRefusal } }: { entity: Entity }): ReactNode {
  if (!editRefusal) return null;
  const { reason, ask } = editRefusal;
  return (
    <span className="whom-to-ask">
      You may not edit this, because {reason}. For a change, ask {ask.length === 0 && 'an admin'}
      {ask.slice(0, MOST_NAMED).map(({ urn, name }, at) => (
        <Fragment key={urn}>
          {at > 0 && ' or '}
          <Link href={address('/owner', { urn })}>{name}</Link>
        </Fragment>
      ))}
      .
    </span>
  );
}
