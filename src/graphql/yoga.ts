import { GraphQLError } from 'graphql';
import { createYoga, type Plugin, type YogaServerInstance } from 'graphql-yoga';
import type { Logger } from 'pino';
import type { Catalog } from '../catalog/catalog.js';
import { refusalOf } from '../catalog/health.js';
import type { Actor } from '../model/access.js';
import { found } from '../model/collections.js';
import { LIMITS } from '../model/limits.js';
import { type Context, createContext } from './context.js';
import { EXAMPLE_TABS, renderGraphiQL } from './graphiql.js';
import { parseWithinLimits } from './query-shape.js';
import { schema } from './schema.js';

export interface Caller {
  /** Undefined only for GraphiQL's page, which runs nothing. */
  readonly caller?: Actor;
}

export type GraphQLHandler = YogaServerInstance<Caller, Context>;

export function createGraphQLHandler(catalog: Catalog, log: Logger, revisionHeader: string): GraphQLHandler {
  return createYoga<Caller, Context>({
    schema,
    context: ({ caller }) => createContext(catalog, found(caller, 'the caller')),
    plugins: [
      limits,
      {
        onResponse: ({ response }) =>
          response.headers.set(revisionHeader, String(catalog.follower.position.revision)),
      },
    ],
    maskedErrors: { maskError: (error) => explain(error, log) },
    maxRequestBodySize: LIMITS.requestBytes,
    graphiql: { title: 'Metagraph', defaultTabs: EXAMPLE_TABS },
    renderGraphiQL,
    // The default would let any origin in; http/origin.ts decides for all the routes.
    cors: false,
    multipart: false,
    landingPage: false,
    logging: false,
  });
}

const limits: Plugin<Context> = {
  onParse: ({ setParseFn }) => setParseFn(parseWithinLimits),
  onExecute({ args, executeFn, setExecuteFn }) {
    // No data at all: half an answer could be taken for the truth.
    const refused = args.contextValue.budget.spent.then(({ message, code }) => {
      return { data: null, errors: [new GraphQLError(message, { extensions: { code } })] };
    });
    setExecuteFn((given) => Promise.race([refused, executeFn(given)]));
  },
};

/** Gives each error a code, and hides what a bug says. */
function explain(error: unknown, log: Logger): GraphQLError {
  let cause = error;
  while (cause instanceof GraphQLError && cause.originalError) cause = cause.originalError;
  if (error instanceof GraphQLError && cause instanceof GraphQLError) {
    error.extensions.code ??= 'BAD_USER_INPUT';
    return error;
  }
  const refusal = refusalOf(cause);
  if (!refusal) log.error({ err: cause }, 'a GraphQL request failed');
  const place = error instanceof GraphQLError ? { nodes: error.nodes, path: error.path } : {};
  return new GraphQLError(refusal?.message ?? 'unexpected error; the log of the server has the cause', {
    ...place,
    extensions: { code: refusal?.code ?? 'INTERNAL_SERVER_ERROR' },
  });
}
