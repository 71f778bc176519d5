// A variable is sent once, but each alias and each item of a list may use it again. So arguments count on every use.
import { type GraphQLField, type GraphQLResolveInfo, valueFromASTUntyped } from 'graphql';
import { badInput, Refusal } from '../../plumbing/errors.js';
import { type Json, sizeOfJson, storableJson } from '../../plumbing/json.js';
import { LIMITS, megabytes } from '../../plumbing/limits.js';
import { COST } from './budget.js';

/**
 * What one call's arguments cost. It refuses a text that is too long to be a name or a cursor, or in a mutation too long
 * to be stored, unless its argument is marked with the extension `takesAnyLength`.
 */
export function costOfArguments(
  field: GraphQLField<unknown, never>,
  args: Readonly<Record<string, unknown>>,
  isMutation: boolean,
): number {
  const most = isMutation ? LIMITS.recordBytes : LIMITS.argumentBytes;
  let cost = 0;
  for (const { name, extensions } of field.args) {
    if (args[name] === undefined) continue;
    const { values, characters, longestText } = sizeOfJson(args[name]);
    if (longestText > most && !extensions.takesAnyLength)
      throw new Refusal('LIMIT_EXCEEDED', `the argument "${name}" has a text of over ${megabytes(most)}`);
    cost += values * COST.argument + characters * COST.byte;
  }
  return cost;
}

/** Refuses `first` beside `last`. It reads the query, since a resolver's arguments also hold the default of `first`. */
export function refuseFirst({ fieldNodes, variableValues }: GraphQLResolveInfo): void {
  const first = fieldNodes[0]?.arguments?.find(({ name }) => name.value === 'first');
  if (first && typeof valueFromASTUntyped(first.value, variableValues) === 'number')
    throw badInput('give "first" or "last", not both');
}

/** Makes arguments fit to be sent to the database, or names the one that cannot be. */
export function storableArguments(args: Readonly<Record<string, unknown>>): Record<string, Json> {
  const storable: Record<string, Json> = {};
  for (const name in args) {
    try {
      storable[name] = storableJson(args[name], -1);
    } catch (error) {
      throw error instanceof Refusal
        ? new Refusal(error.code, `the argument "${name}" ${error.message}`)
        : error;
    }
  }
  return storable;
}
