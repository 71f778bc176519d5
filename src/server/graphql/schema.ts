import {
  defaultFieldResolver,
  type GraphQLField,
  type GraphQLFieldResolver,
  type GraphQLResolveInfo,
  type GraphQLSchema,
  getNamedType,
  isCompositeType,
  isIntrospectionType,
  isObjectType,
  specifiedDirectives,
} from 'graphql';
import { JsonText } from '../../plumbing/json-text.js';
import { costOfArguments, refuseFirst, storableArguments } from './arguments.js';
import { type Budget, COST, inTurns } from './budget.js';
import { builder } from './builder.js';
import type { Context } from './context.js';
import { PART_DIRECTIVES } from './parts.js';
import { widthOf } from './query-shape.js';
import { idAsOf } from './times.js';

/** Builds the schema from the types that the features' GraphQL files have added to the builder. */
export function buildSchema(): GraphQLSchema {
  const schema = builder.toSchema({ directives: [...specifiedDirectives, ...PART_DIRECTIVES] });
  for (const type of Object.values(schema.getTypeMap())) {
    if (!isObjectType(type) || isIntrospectionType(type)) continue;
    for (const field of Object.values(type.getFields())) guard(field, type === schema.getMutationType());
  }
  return schema;
}

/**
 * Wraps a field's resolver so that it reads the right time, cleans its arguments and charges the budget. No resolver can
 * then forget to.
 */
export function guard(field: GraphQLField<unknown, Context>, isMutation: boolean): void {
  const own = field.resolve ?? defaultFieldResolver;
  const resolve = field.name === 'id' ? withTime(own) : own;
  const cleansArgs = field.args.length > 0 && !field.extensions.checksOwnArgs;
  const type = getNamedType(field.type);
  const isJson = type.name === 'JSON';
  // `_Entity` is the union in which a federation gateway gets entities.
  const isEntity = type.name === 'Entity' || type.name === '_Entity';
  const each = isEntity ? COST.entity : Number(isCompositeType(type)) * COST.object;

  // An object's fields are paid for before they run, so that a query stops before its last level multiplies.
  const charge = (value: unknown, budget: Budget, { fieldNodes }: GraphQLResolveInfo): unknown => {
    let width = each;
    // A text has no fields, and most values are texts.
    if (typeof value !== 'string') for (const node of fieldNodes) width += widthOf(node);
    if (!budget.charge(isJson ? lengthAsJson(value) * COST.byte : costOf(value, width))) return budget.never;
    return each > 0 && Array.isArray(value) ? inTurns(value) : value;
  };
  const chargeLater = (value: Promise<unknown>, budget: Budget, info: GraphQLResolveInfo): Promise<unknown> =>
    value.then(
      (settled) => charge(settled, budget, info),
      (error) => fail(error, budget, info),
    );

  const run: GraphQLFieldResolver<unknown, Context> = (parent, args, ofRequest, info) => {
    const context = ofRequest.branches.at(info.path) ?? ofRequest;
    const { budget, loaders } = context;
    if (budget.isSpent) return budget.never;
    try {
      if (field.args.length > 0) budget.spend(costOfArguments(field, args, isMutation));
      if (typeof args.last === 'number') refuseFirst(info);
      // What an earlier mutation of this request loaded is about to be out of date.
      if (isMutation) loaders.clear();
      const value = resolve(parent, cleansArgs ? storableArguments(args) : args, context, info);
      return value instanceof Promise ? chargeLater(value, budget, info) : charge(value, budget, info);
    } catch (error) {
      // The error is returned as a promise. A throw inside a list makes the executor abandon the promises of earlier
      // items.
      return fail(error, budget, info);
    }
  };
  const inSlices: typeof run = (parent, args, context, info) =>
    context.budget.inSlices(() => run(parent, args, context, info));
  // Most scalars skip the time slices, because resolving one is quicker than queueing it.
  field.resolve = isCompositeType(type) || isJson ? inSlices : run;
}

/** To give an error its line and column, the executor reads the query's text from the start. */
function fail(error: unknown, budget: Budget, { fieldNodes }: GraphQLResolveInfo): Promise<never> {
  const cost = COST.error + (fieldNodes[0]?.loc?.start ?? 0) * COST.byte;
  return budget.charge(cost) ? Promise.reject(error) : budget.never;
}

/** Gives every object of a past time an id of its own. */
function withTime(resolveId: GraphQLFieldResolver<unknown, Context>): GraphQLFieldResolver<unknown, Context> {
  return (parent, args, context, info) => {
    const id = resolveId(parent, args, context, info);
    const { asOf } = context.catalog.view;
    if (!asOf) return id;
    return id instanceof Promise ? id.then((value) => idAsOf(value, asOf)) : idAsOf(id, asOf);
  };
}

function lengthAsJson(value: unknown): number {
  return value instanceof JsonText ? value.text.length : (JSON.stringify(value)?.length ?? 0);
}

function costOf(value: unknown, width: number): number {
  if (typeof value === 'string') return value.length * COST.byte;
  if (!Array.isArray(value)) return value ? width : 0;
  return width > 0 ? value.length * width : value.reduce((sum: number, item) => sum + 1 + costOf(item, 0), 0);
}
