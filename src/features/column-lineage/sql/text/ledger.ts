import type { ast } from '@polyglot-sql/sdk';
import type { Rules } from '../dialect.js';
import { syntaxIn } from './syntax.js';
import { CLOSERS, contentOf, flattened, is, isName, type Token, type Tokens } from './tokens.js';

/** Functions that run a string as SQL, or take the names of columns in one. */
const READS_STRINGS =
  /^(identifier|columns|dblink(_exec)?|crosstab\d?|connectby|query(_to_xml)?|external_query|openquery|openrowset|ts_stat)$/;

type Named = Pick<ast.Identifier, 'name' | 'span'>;

/**
 * Keeps account of a statement's words. The parser is given `text`, and the tracer ticks off each name that it has
 * understood. A word that is left over, and is not plainly syntax, is one that the parser or the tracer has missed.
 */
export class Ledger {
  readonly text: string;
  /** The names by where they start in `text`, counted in code points as the parser's spans are. */
  readonly #names = new Map<number, Token>();
  readonly #explained = new Set<Token>();
  /** Names that the parser gave without their place. Each explains one occurrence of its word. */
  readonly #unplaced = new Map<Named, string[]>();
  readonly #inlined = new Set<Token>();

  constructor(
    private readonly tokens: Tokens,
    private readonly rules: Rules,
  ) {
    let text = '';
    let length = 0;
    const append = (piece: string): void => {
      text += piece;
      length += [...piece].length;
    };
    const write = (token: Token): void => {
      if (token.isSpaced) append(' ');
      if (isName(token)) this.#names.set(length, token);
      append(token.text);
      token.inside.forEach(write);
      if (token.kind === 'group') append(CLOSERS.get(token.text) ?? '');
    };
    tokens.forEach(write);
    this.text = text;
  }

  /** Ticks off a name that the trace accounts for. */
  explain(identifier: Named): void {
    const placed = this.#at(identifier);
    for (const token of placed) this.#explained.add(token);
    if (placed.length === 0) this.#unplaced.set(identifier, identifier.name.toLowerCase().split('.'));
  }

  /**
   * Ticks off an alias. If the parser gave it no span, nothing is ticked off: `syntaxIn` recognises aliases anyway, and
   * a spare tick could hide a column of the same name that the trace has missed.
   */
  explainAlias(identifier: Named): void {
    for (const token of this.#at(identifier)) this.#explained.add(token);
  }

  /** Ticks off the whole body of the CTE with this name. */
  explainCte(name: Named): void {
    this.explain(name);
    for (const token of this.#at(name)) this.#inlined.add(token);
  }

  /** The words that are left over, in lower case. */
  get unexplained(): string[] {
    const spare = new Map<string, number>();
    for (const word of [...this.#unplaced.values()].flat()) spare.set(word, (spare.get(word) ?? 0) + 1);
    return this.#leftIn(this.tokens, undefined).filter((word) => {
      const count = spare.get(word) ?? 0;
      spare.set(word, count - 1);
      return count <= 0;
    });
  }

  #at({ name, span }: Named): Token[] {
    const tokens: Token[] = [];
    for (let at = span?.start ?? 0; at < (span?.end ?? 0); at += 1) {
      const token = this.#names.get(at);
      if (token && name.toLowerCase().includes(wordOf(token))) tokens.push(token);
    }
    return tokens;
  }

  #leftIn(tokens: Tokens, caller: Token | undefined): string[] {
    const syntax = syntaxIn(tokens, caller, this.rules, (token) => this.#explained.has(token));
    const readsStrings = READS_STRINGS.test(caller?.key ?? '');
    return tokens.flatMap((token, at) => {
      const [name, previous] = [tokens[at - 2], tokens[at - 1]];
      if (token.kind === 'string') return readsStrings ? everyWord([token]) : [];
      if (token.kind === 'group') {
        const isInlined = name && this.#inlined.has(name) && is(previous, 'as');
        return isInlined || syntax.has(token)
          ? []
          : this.#leftIn(token.inside, is(token, '(') ? previous : undefined);
      }
      const isVariable = token.kind === 'word' && /^[@$]/.test(token.key);
      return isName(token) && !isVariable && !this.#explained.has(token) && !syntax.has(token)
        ? wordOf(token)
        : [];
    });
  }
}

/** Every word of SQL that was not understood, in lower case. That includes its strings, which may hold more SQL. */
export function everyWord(tokens: Tokens): string[] {
  return flattened(tokens).flatMap((token) => {
    if (isName(token)) return wordOf(token);
    const words = wordOf(token).matchAll(/(?=["`[]([^"`[\]]+)["`\]])|[\p{L}\p{N}_$]+/gu);
    return token.kind === 'number' ? [] : [...words].map(([word, quoted]) => quoted ?? word);
  });
}

function wordOf(token: Token): string {
  return contentOf(token).toLowerCase();
}
