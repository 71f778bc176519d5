import {
  defaultFieldResolver,
  type GraphQLField,
  type GraphQLSchema,
  getNamedType,
  isIntrospectionType,
  isObjectType,
} from 'graphql';
import { storableJson } from '../model/json.js';
import { COST } from './budget.js';
import { builder } from './builder.js';
import type { Context } from './context.js';
import './types/column.js';
import './types/edge.js';
import './types/edit.js';
import './types/entity.js';
import './types/entity-list.js';
import './types/ingest.js';
import './types/lineage.js';
import './types/meta-file.js';
import './types/node.js';
import './types/table-metadata.js';

export const schema: GraphQLSchema = builder.toSchema();

for (const type of Object.values(schema.getTypeMap())) {
  if (!isObjectType(type) || isIntrospectionType(type)) continue;
  for (const field of Object.values(type.getFields())) guard(field, type === schema.getMutationType());
}

/** What every field does besides its own job, so that no resolver can forget it. */
function guard(field: GraphQLField<unknown, Context>, isMutation: boolean): void {
  const resolve = field.resolve ?? defaultFieldResolver;
  const cleansArgs = field.args.length > 0 && !field.extensions.checksOwnArgs;
  const sizeOf = getNamedType(field.type).name === 'JSON' ? jsonCost : plainCost;

  field.resolve = (parent, args, context, info) => {
    const { budget, loaders } = context;
    budget.spend(1);
    // What an earlier mutation of this request loaded is about to be out of date.
    if (isMutation) loaders.clear();
    const charge = (value: unknown): unknown => {
      budget.spend(sizeOf(value));
      return value;
    };
    const value = resolve(parent, cleansArgs ? storableJson(args, -2) : args, context, info);
    return value instanceof Promise ? value.then(charge) : charge(value);
  };
}

function plainCost(value: unknown): number {
  if (typeof value === 'string') return value.length * COST.byte;
  return Array.isArray(value) ? value.reduce((sum: number, item) => sum + 1 + plainCost(item), 0) : 0;
}

function jsonCost(value: unknown): number {
  return (JSON.stringify(value)?.length ?? 0) * COST.byte;
}
