import { splitTemplate } from '../parsing/jinja.js';

/** Each `if` can double the number of queries that a template stands for, so the number is capped. */
const MAX_VARIANTS = 32;

/** A line such as `# @description: ...`. RAT removes these before running the SQL, where `#` is not valid. */
const ANNOTATION = /^[ \t]*#[ \t]*@\w+:.*/gm;
const REF = /^ref\s*\(\s*(?:\w+\s*=\s*)?(['"])([\w.-]+)\1\s*(?:,\s*)?\)$/;

interface Block {
  /** The variants of the text before this block's `if`. */
  readonly before: readonly string[];
  /** The variants from the branches that have been read so far. */
  readonly branches: string[];
  hasElse: boolean;
}

/**
 * Every query that a RAT template can produce, one for each path through its `if` blocks. The list is empty
 * if the template uses other tags, is malformed or has too many paths.
 */
export function variantsOf(template: string, self: readonly string[]): string[] {
  const open: Block[] = [];
  let variants: readonly string[] = [''];
  // The text since the last block tag, which is the same in every variant.
  let text = '';
  for (const piece of splitTemplate(template.replace(ANNOTATION, ''))) {
    if (piece.isUnclosed) return [];
    if (piece.kind === 'sql') text += piece.text;
    else if (piece.kind === 'expression') text += filledIn(piece.text, self);
    else if (piece.kind === 'statement') {
      const extended = variants.map((variant) => variant + text);
      variants = afterTag(/^\w*/.exec(piece.text)?.[0], extended, open);
      text = '';
    }
    if (variants.length === 0 || variants.length > MAX_VARIANTS) return [];
  }
  return open.length > 0 ? [] : [...new Set(variants.map((variant) => variant + text))];
}

function afterTag(word: string | undefined, variants: readonly string[], open: Block[]): readonly string[] {
  if (word === 'if') {
    open.push({ before: variants, branches: [], hasElse: false });
    return variants;
  }
  const block = open.at(-1);
  if (!block || (word !== 'elif' && word !== 'else' && word !== 'endif')) return [];
  block.branches.push(...variants);
  block.hasElse ||= word === 'else';
  if (word !== 'endif') return block.before;
  open.pop();
  return block.hasElse ? block.branches : [...block.branches, ...block.before];
}

function filledIn(expression: string, self: readonly string[]): string {
  const target = REF.exec(expression)?.[2]?.split('.');
  const table = expression === 'this' ? self : target?.length === 2 ? [self[0], ...target] : target;
  if (table) return table.map((part) => `"${part}"`).join('.');
  if (/^(watermark_value|run_started_at)$/.test(expression)) return '0';
  // An expression whose value we do not know stays a tag, which makes the trace uncertain unless it is in a string or a
  // comment. It keeps only its words, since a quote would end that string.
  return `{{ ${expression.replace(/\W+/g, ' ')} }}`;
}
