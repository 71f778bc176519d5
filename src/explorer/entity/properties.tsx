import { Pencil, Plus } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { useDropped } from '../edit/dropped.js';
import { focusAtEnd } from '../edit/text-input.js';
import { useUnfinished } from '../edit/use-draft.js';
import { useEditor } from '../edit/use-editor.js';
import { propertiesOf, propertyField } from '../meaning/fields.js';
import { Card } from '../parts/card.js';
import { counted } from '../parts/format.js';
import { Wrapped } from '../parts/wrapped.js';
import type { Entity } from './entity.js';
import { Origin, Provenance } from './origin.js';

/** A value with more characters than this is folded. */
const SHORT = 100;
/** The keys that only feeds may give. */
const RESERVED: readonly string[] = ['columns', 'sql', 'tags'];

export function Properties({ entity }: { entity: Entity }): ReactNode {
  const { origins, columns, sql, lastRun, viewerCanEdit } = entity;
  const [isNaming, setIsNaming] = useState(false);
  // This is a new object each time, so that asking for the same key again opens its editor again.
  const [asked, setAsked] = useState<{ key: string }>();
  const button = useRef<HTMLButtonElement>(null);
  const isShownElsewhere = (key: string, value: unknown): boolean =>
    (key === 'columns' && columns.length > 0) ||
    (key === 'last_run' && !!lastRun) ||
    (!!sql && value === sql);
  const shown = [...propertiesOf(entity)].filter(([key, value]) => !isShownElsewhere(key, value));
  const unfinished = useUnfinished(entity, 'property');
  const keys = new Set([...shown.map(([key]) => key), ...unfinished, ...(asked ? [asked.key] : [])]);
  if (keys.size === 0 && !viewerCanEdit) return null;
  const stopNaming = (key?: string): void => {
    setIsNaming(false);
    if (key) setAsked({ key });
    else button.current?.focus();
  };
  const add = viewerCanEdit && (
    <button
      type="button"
      ref={button}
      className="button small"
      aria-label="Add a property"
      aria-expanded={isNaming}
      onClick={() => setIsNaming(!isNaming)}
    >
      <Plus aria-hidden /> Add
    </button>
  );
  return (
    <Card title="Properties" aside={add}>
      {shown.length === 0 && <p className="muted">No properties.</p>}
      <dl className="details properties">
        {[...keys].map((key) => (
          <Property key={key} entity={entity} name={key} asked={asked?.key === key ? asked : undefined} />
        ))}
      </dl>
      {isNaming && <KeyForm onDone={stopNaming} />}
      <div className="provenance row">
        {shown.length > 0 && origins.map((origin) => <Origin key={origin.name} origin={origin} />)}
      </div>
    </Card>
  );
}

/** One key with its value. Its editor opens whenever `asked` is a new object. */
function Property({ entity, name, asked }: { entity: Entity; name: string; asked?: object }): ReactNode {
  const field = propertyField(name);
  const { editor, opener } = useEditor(entity, field);
  const open = useEffectEvent(() => editor || opener?.onClick());
  useEffect(() => void (asked && open()), [asked]);
  const isDropped = useDropped().edits.has(field.label);
  const value = propertiesOf(entity).get(name);
  if (value === undefined && !editor && !isDropped) return null;
  // The card names its feeds, which is enough for a feed's value if there is only one.
  const implied = entity.origins.length === 1 ? entity.origins[0] : undefined;
  return (
    <div>
      <dt>{name}</dt>
      <dd>
        {editor ?? (
          <>
            <div className="cell">
              <div>
                {value === undefined ? <span className="muted">No value</span> : <Value value={value} />}
              </div>
              {opener && !RESERVED.includes(name) && (
                <button className="icon-button" {...opener}>
                  <Pencil aria-hidden />
                </button>
              )}
            </div>
            <Provenance entity={entity} field={field} implied={implied} isBrief />
          </>
        )}
      </dd>
    </div>
  );
}

/** Asks for a new property's key. `onDone` gets nothing if the viewer cancels. */
function KeyForm({ onDone }: { onDone: (key?: string) => void }): ReactNode {
  const [key, setKey] = useState('');
  return (
    <form
      className="row key-form"
      onKeyDown={(event) => event.key === 'Escape' && onDone()}
      onSubmit={(event) => {
        event.preventDefault();
        onDone(key.trim());
      }}
    >
      <input
        ref={focusAtEnd}
        required
        aria-label="Key"
        placeholder="Its key, such as tier"
        autoCapitalize="none"
        value={key}
        onChange={({ target }) => setKey(target.value)}
      />
      <button type="submit" className="button primary">
        Next
      </button>
      <button type="button" className="button" onClick={() => onDone()}>
        Cancel
      </button>
    </form>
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
