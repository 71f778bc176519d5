import { useDeferStream } from '@graphql-yoga/plugin-defer-stream';
import { type DocumentNode, GraphQLError, type GraphQLSchema } from 'graphql';
import { createYoga, isAsyncIterable, isPromise, type Plugin, type YogaServerInstance } from 'graphql-yoga';
import { LRUCache } from 'lru-cache';
import type { Catalog } from '../../core/catalog.js';
import { found } from '../../plumbing/collections.js';
import { stringifyWithTexts } from '../../plumbing/json-text.js';
import { LIMITS } from '../../plumbing/limits.js';
import { compress, LARGE_REPLY_BYTES, takesGzip, VARY_BY_ENCODING } from '../compression.js';
import { type Batched, batches } from './batches.js';
import { type Caller, type Context, createContext } from './context.js';
import { explain, explainLiterals, refusalOnceSpent } from './errors.js';
import { EXAMPLE_TABS, renderGraphiQL } from './graphiql.js';
import { largeVariables } from './large-variables.js';
import { type Observed, observing } from './observer.js';
import { answersInParts } from './parts.js';
import { persistedQueries } from './persisted-queries.js';
import { asksForParts, parseWithinLimits } from './query-shape.js';
import { requestParsing } from './request-parsing.js';
import { subscriptions } from './subscriptions.js';

interface Admitted extends Observed, Batched {
  /** Undefined only for GraphiQL's page, which runs nothing. */
  readonly caller?: Caller;
}

export type GraphQLHandler = YogaServerInstance<Admitted, Context>;

export function createGraphQLHandler(
  schema: GraphQLSchema,
  catalog: Catalog,
  revisionHeader: string,
): GraphQLHandler {
  return createYoga<Admitted, Context>({
    schema,
    context: ({ caller, batch }) => createContext(catalog, found(caller, 'the caller'), batch?.budget),
    plugins: [
      batches,
      observing,
      answersInParts,
      limits,
      requestParsing,
      validation(),
      persistedQueries(),
      largeVariables,
      subscriptions,
      jsonTexts,
      {
        onResponse: ({ response }) =>
          response.headers.set(revisionHeader, String(catalog.follower.position.revision)),
      },
      compression,
    ],
    batching: { limit: LIMITS.batchOperations },
    maskedErrors: { maskError: explain },
    maxRequestBodySize: false,
    parserAndValidationCache: {
      documentCache: byQueryText(),
      errorCache: byQueryText(),
      validationCache: false,
    },
    graphiql: { title: 'Metagraph', defaultTabs: EXAMPLE_TABS },
    renderGraphiQL,
    // Yoga's default would allow every origin. server/origin.ts decides that for all routes.
    cors: false,
    multipart: false,
    landingPage: false,
    logging: false,
  });
}

/**
 * A cache that is bounded by the length of the queries. Yoga's own is bounded by their number, although a syntax tree
 * takes up to a hundred times the room of its text.
 */
function byQueryText<Value extends object>(): LRUCache<string, Value> {
  return new LRUCache({ maxSize: 500_000, sizeCalculation: (_, text) => 100 + text.length });
}

/**
 * Validates each parsed query once, with the rules for `@defer` and `@stream` if it uses them. Yoga's own cache would
 * collect the rules and build a key from their names for every request.
 */
function validation(): Plugin {
  const deferStream = useDeferStream();
  const results = new WeakMap<DocumentNode, readonly Error[]>();
  return {
    onValidate(event) {
      const { schema, documentAST } = event.params;
      const known = results.get(documentAST);
      if (known) return event.setResult([...known]);
      if (asksForParts(documentAST)) deferStream.onValidate?.(event);
      return ({ valid, result }) => {
        if (!valid)
          explainLiterals(
            schema,
            documentAST,
            result.filter((error) => error instanceof GraphQLError),
          );
        results.set(documentAST, result);
      };
    },
  };
}

/** The cache has an entity's properties as JSON text, which goes into the answer without being parsed. */
const jsonTexts: Plugin = {
  onExecutionResult({ result }) {
    if (result && !isAsyncIterable(result)) result.stringify = stringifyWithTexts;
  },
};

/** A stream states no length, and so is never compressed, which would hold its parts back. */
const compression: Plugin = {
  onResponse({ request, response, setResponse, fetchAPI }) {
    const { status, headers } = response;
    if (Number(headers.get('content-length')) < LARGE_REPLY_BYTES) return undefined;
    headers.set('Vary', VARY_BY_ENCODING);
    if (!takesGzip(request.headers.get('accept-encoding'))) return undefined;
    return Promise.resolve(response.text())
      .then(compress)
      .then((body) => {
        headers.set('Content-Encoding', 'gzip');
        headers.set('Content-Length', String(body.length));
        setResponse(new fetchAPI.Response(body, { status, headers }));
      });
  },
};

const limits: Plugin<Context> = {
  onParse: ({ setParseFn }) => setParseFn(parseWithinLimits),
  onExecute({ args, executeFn, setExecuteFn }) {
    setExecuteFn((given) => {
      const result = executeFn(given);
      return isPromise(result) || args.contextValue.budget.isSpent
        ? Promise.race([refusalOnceSpent(args.contextValue), result])
        : result;
    });
  },
};
