import { useCombobox } from 'downshift';
import { X } from 'lucide-react';
import { type ClipboardEvent, type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { flushSync } from 'react-dom';
import { Link } from 'wouter';
import { useData } from '../api/hooks.js';
import { useNames } from '../api/names.js';
import { graphql } from '../generated/gql.js';
import type { EntityFilter } from '../generated/graphql.js';
import { address, OWNER_TYPES } from '../parts/addresses.js';
import { Waiting } from '../parts/states.js';
import { useDebounced } from '../parts/use-debounced.js';
import { type Field, hasItem, itemsIn, partsOfList, withItems, writtenOwner } from './fields.js';
import { focusAtEnd, type InputProps } from './text-input.js';

const CHOICES = graphql(`
  query Choices($text: String!, $filter: EntityFilter, $ofEntities: Boolean!) {
    entities: search(text: $text, filter: $filter, first: 6) @include(if: $ofEntities) {
      nodes { entity { ...Named source } }
    }
    tags: search(text: $text, first: 0) @skip(if: $ofEntities) { tagsAnywhere { value } }
  }
`);

interface Choice {
  readonly value: string;
  readonly label: string;
  readonly note?: string | null;
}

/** An input for a list. `text` has one item on each line, and its last line is the item being typed. */
export function ListInput({ field, text, isLocked, onChange }: InputProps): ReactNode {
  const { items, typed } = partsOfList(text);
  const set = (next: readonly string[], rest: string): void => {
    if (!isLocked) onChange(`${next.join('\n')}\n${rest}`);
  };
  const add = (more: readonly string[], rest = ''): void => set(withItems(field, items, more), rest);
  const suggested = useChoices(field, typed);
  const choices = suggested.choices.filter(({ value }) => !hasItem(field, items, value));
  const isUrn = (item: string): boolean =>
    (field.kind === 'owners' || !!field.refersTo) && item.startsWith('urn:');
  const named = useNames(items.filter(isUrn));
  const labelOf = (item: string): string => (isUrn(item) ? named(item).name : item);

  const input = useRef<HTMLInputElement>(null);
  useEffect(() => focusAtEnd(input.current), []);
  const box = useCombobox<Choice>({
    items: choices,
    inputValue: typed,
    selectedItem: null,
    onStateChange({ type, selectedItem }) {
      if (selectedItem && type !== useCombobox.stateChangeTypes.InputBlur) add([selectedItem.value]);
    },
  });
  const isOpen = box.isOpen && choices.length > 0;
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing) return;
    const active = isOpen ? choices[box.highlightedIndex] : undefined;
    const saves = event.key === 'Enter' && (event.ctrlKey || event.metaKey);
    if (saves && active) {
      event.preventDefault();
      // Render at once, so that the form holds the chosen item when it is submitted.
      flushSync(() => add([active.value]));
      input.current?.form?.requestSubmit();
    } else if (!saves && (active || typed.trim()) && event.key === 'Enter') {
      event.preventDefault();
      // Add the item here, since with fast typing Downshift would report its choice only after the next key.
      add(active ? [active.value] : itemsIn(typed));
      // The highlight would otherwise move to the next suggestion, and saving would add that one too.
      box.closeMenu();
    }
    // Keep Enter from Downshift. Keep Escape from it too when no list is open, so that the form gets it.
    if (event.key === 'Enter' || (!isOpen && event.key === 'Escape'))
      Object.assign(event.nativeEvent, { preventDownshiftDefault: true });
  };

  // A comma is looked for in the text and not among the keys, since a phone's keyboard does not say which was pressed.
  const onType = (value: string): void => {
    const cut = Math.max(value.lastIndexOf(','), value.lastIndexOf(';')) + 1;
    add(itemsIn(value.slice(0, cut)), value.slice(cut).trimStart());
  };
  // The clipboard is read here, since an input turns the line breaks of a pasted list into spaces.
  const onPaste = (event: ClipboardEvent<HTMLInputElement>): void => {
    const { selectionStart, selectionEnd } = event.currentTarget;
    const whole =
      typed.slice(0, selectionStart ?? 0) +
      event.clipboardData.getData('text') +
      typed.slice(selectionEnd ?? 0);
    const pasted = itemsIn(whole);
    if (pasted[0] === whole.trim()) return;
    event.preventDefault();
    add(pasted);
  };

  return (
    <div className="list-input">
      <ul className="row">
        {items.map((item) => (
          <li key={item} className="chip" title={item}>
            <span className="clip">{labelOf(item)}</span>
            <button
              type="button"
              aria-label={`Remove ${labelOf(item)}`}
              disabled={isLocked}
              onClick={() => {
                set(
                  items.filter((other) => other !== item),
                  typed,
                );
                input.current?.focus();
              }}
            >
              <X aria-hidden />
            </button>
          </li>
        ))}
      </ul>
      <input
        {...box.getInputProps({
          ref: input,
          onKeyDown,
          onPaste,
          onChange: (event) => onType(event.currentTarget.value),
        })}
        aria-label={`${field.kind === 'one' ? 'Choose the' : 'Add to'} ${field.label}`}
        aria-labelledby={undefined}
        aria-expanded={isOpen}
        role="combobox"
        placeholder={field.hint}
        readOnly={isLocked}
      />
      <ul className="choices" {...box.getMenuProps({ 'aria-label': 'Suggestions' })} hidden={!isOpen}>
        {choices.map((choice, index) => (
          <li
            key={choice.value}
            {...box.getItemProps({ item: choice, index })}
            data-active={index === box.highlightedIndex}
          >
            <span className="clip">{choice.label}</span> <span className="count">{choice.note}</span>
          </li>
        ))}
      </ul>
      {field.refersTo && suggested.foundNone && (
        <p className="hint" role="status">
          No {field.refersTo} is found.{' '}
          <Link href={address('/new', { type: field.refersTo, name: typed.trim() })}>
            Make a new {field.refersTo}
          </Link>{' '}
          first.
        </p>
      )}
      {suggested.error && <Waiting {...suggested} />}
    </div>
  );
}

interface Suggested {
  readonly choices: Choice[];
  readonly foundNone?: boolean;
  readonly error: Error | null;
  readonly refetch: () => void;
}

function useChoices({ kind, refersTo }: Field, typed: string): Suggested {
  const text = useDebounced(typed.trim());
  const filter: EntityFilter = refersTo
    ? { types: [refersTo] }
    : { types: [...OWNER_TYPES], statuses: ['ACTIVE', 'PLACEHOLDER'] };
  // Terms and domains are offered before anything is typed, since only those that exist can be chosen.
  const offers = (words: string): boolean => !!refersTo || (kind !== 'list' && words !== '');
  const variables = { text, filter, ofEntities: kind === 'owners' || !!refersTo };
  const { data, error, refetch } = useData(CHOICES, variables, { enabled: offers(text), keepsLast: true });
  if (!offers(typed.trim())) return { choices: [], error: null, refetch };
  const entities = data?.entities?.nodes.map(({ entity: { urn, name, source } }) =>
    refersTo ? { value: urn, label: name } : { value: writtenOwner(urn), label: name, note: source },
  );
  const tags = data?.tags?.tagsAnywhere.filter(({ value }) =>
    value.toLowerCase().includes(text.toLowerCase()),
  );
  const choices = entities ?? tags?.slice(0, 6).map(({ value }) => ({ value, label: value })) ?? [];
  return { choices, foundNone: entities?.length === 0, error, refetch };
}
