import { type ReactNode, useState } from 'react';
import { Card } from '../parts/card.js';
import { counted } from '../parts/format.js';
import { Wrapped } from '../parts/wrapped.js';
import type { Entity } from './entity.js';
import { Origin } from './origin.js';

const SHORT = 100;

export function Properties({ entity }: { entity: Entity }): ReactNode {
  const { properties, origins, columns, sql, lastRun } = entity;
  const isShownElsewhere = (key: string, value: unknown): boolean =>
    (key === 'columns' && columns.length > 0) ||
    (key === 'last_run' && !!lastRun) ||
    (!!sql && value === sql);
  const entries = Object.entries(properties ?? {}).filter(([key, value]) => !isShownElsewhere(key, value));
  if (entries.length === 0) return null;
  return (
    <Card title="Properties">
      <dl className="details properties">
        {entries.map(([key, value]) => (
          <div key={key}>
            <dt>{key}</dt>
            <dd>
              <Value value={value} />
            </dd>
          </div>
        ))}
      </dl>
      <div className="provenance row">
        {origins.map((origin) => (
          <Origin key={origin.name} origin={origin} />
        ))}
      </div>
    </Card>
  );
}

/** A property's value. A long one is rendered only once it is expanded. */
function Value({ value }: { value: unknown }): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  if (text.length <= SHORT) return typeof value === 'string' ? <Wrapped name={text} /> : <code>{text}</code>;
  const size =
    typeof value === 'object' &&
    counted(Object.keys(value ?? {}).length, Array.isArray(value) ? 'item' : 'key');
  return (
    <details onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary>{size || `${text.slice(0, SHORT / 2)}…`}</summary>
      {isOpen && <pre>{typeof value === 'string' ? value : JSON.stringify(value, null, 2)}</pre>}
    </details>
  );
}
