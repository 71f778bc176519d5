import { type ClaimBody, type Origin, originOf } from '../../core/model/claim.js';
import { FIELDS, type FieldValues } from '../../core/model/fields.js';
import type { Merged } from '../../core/model/merge.js';
import { compareText } from '../../plumbing/text.js';

export interface SetAsideEdit {
  /** Named as in history, such as `description` or `columns.id.tags`. */
  readonly field: string;
  readonly text: string;
  readonly origin: Origin;
}

const KEYS = FIELDS.filter((field) => field.kind !== 'map').flatMap((field) =>
  field.kind === 'set' ? [field.name, field.hidden] : [field.name],
);

/** What people wrote about an entity without rights to it, one value at a time. */
export function setAsideEdits({ setAside }: Merged): SetAsideEdit[] {
  return setAside
    .flatMap((claim) => valuesIn(claim.body).map((value) => ({ ...value, origin: originOf(claim) })))
    .sort((a, b) => compareText(a.field, b.field) || compareText(a.text, b.text));
}

function valuesIn(body: ClaimBody): Omit<SetAsideEdit, 'origin'>[] {
  const listed = (values: FieldValues, prefix: string): Omit<SetAsideEdit, 'origin'>[] =>
    KEYS.filter((key) => values[key]?.length).map((key) => ({
      field: prefix + key,
      text: [values[key]].flat().join(', '),
    }));
  const properties = Object.entries(body.writtenProperties ?? {}).map(([key, value]) => ({
    field: `properties.${key}`,
    text: JSON.stringify(value),
  }));
  return [
    ...listed(body, ''),
    ...properties,
    ...(body.columns ?? []).flatMap((doc) => listed(doc, `columns.${doc.name}.`)),
  ];
}
