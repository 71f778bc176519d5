// The code whose reads PostgreSQL does not record.
import { callsIn, searched, type UntrackedCode } from '../database/code.js';
import { sqlTokens } from '../parsing/sql-tokens.js';
import type { Routine } from './dependencies.js';
import { POSTGRES } from './names.js';

/** Undefined if PostgreSQL tracks the function, or if it can read no table. */
export function codeOf({ schema, name, untracked }: Routine): UntrackedCode | undefined {
  if (!untracked) return undefined;
  const { language, body, isImmutable } = untracked;
  const isSql = language === 'sql' || language === 'plpgsql';
  if (!isSql && isImmutable) return undefined;
  return { name: `${schema}.${name}`, schema, ...searched(body, { ...LANGUAGE, isSql }) };
}

/** These functions of PostgreSQL and its extensions run a query that they are given as a string. */
const RUNS_STRING = /^(crosstab\d?|connectby|dblink|ts_stat|ts_rewrite|(query|table)_to_xml\w*)$/;
const LANGUAGE = { dialect: POSTGRES, runsString: RUNS_STRING };

/** The queries that a view passes to such a function. */
export function quotedCodeIn(definition: string, schema: string): UntrackedCode | undefined {
  const tokens = sqlTokens(definition, POSTGRES);
  const name = callsIn(tokens).find((call) => RUNS_STRING.test(call));
  if (name === undefined) return undefined;
  // A quote within a string is written twice, which cuts the string into two tokens.
  const text = tokens
    .map(({ kind, text, start }, at) =>
      kind !== 'string'
        ? ''
        : (tokens[at - 1]?.end === start && tokens[at - 1]?.kind === kind ? "'" : ';') + text,
    )
    .join('');
  const code = searched(text, { ...LANGUAGE, isSql: name.startsWith('crosstab') });
  // The query of dblink runs in another database.
  return { name, schema, ...code, ...(name === 'dblink' && { tables: [], words: new Set() }) };
}
