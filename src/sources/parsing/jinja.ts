// dbt's models and RAT's pipelines are both SQL with Jinja's tags in it.

/** A tag that is never closed runs to the end, or else each of many such tags would search the whole text. */
const TAG = /(\{\{[\s\S]*?(?:\}\}|$)|\{%[\s\S]*?(?:%\}|$)|\{#[\s\S]*?(?:#\}|$))/;

export interface Piece {
  readonly kind: 'sql' | 'expression' | 'statement' | 'comment';
  /** Without a tag's brackets. */
  readonly text: string;
  /** Set for a tag that lacks its closing bracket. */
  readonly isUnclosed?: boolean;
}

/** Cuts a template into its SQL and its tags, in their order. */
export function splitTemplate(template: string): Piece[] {
  return template.split(TAG).map((written, at): Piece => {
    if (at % 2 === 0) return { kind: 'sql', text: written };
    const text = written.replace(/^\{.[-+]?|[-+]?.\}$/g, '').trim();
    return { kind: kindOfTag(written), text, isUnclosed: !/[}%#]\}$/.test(written) };
  });
}

function kindOfTag(tag: string): Piece['kind'] {
  if (tag.startsWith('{#')) return 'comment';
  return tag.startsWith('{{') ? 'expression' : 'statement';
}
