import { GraphQLError } from 'graphql';
import type { Plugin } from 'graphql-yoga';
import { hasMoreValues } from '../ingest/json.js';
import { LIMITS } from '../model/limits.js';

/** Counts the values of a large body before Yoga parses it. */
export const requestSize: Plugin = {
  onRequestParse({ request, requestParser, setRequestParser, fetchAPI }) {
    const isSmall = Number(request.headers.get('content-length') ?? Infinity) <= LIMITS.requestValues;
    if (!requestParser || request.method !== 'POST' || isSmall) return;
    setRequestParser(async (given) => {
      const body = await given.text();
      if (hasMoreValues(body, LIMITS.requestValues)) {
        throw new GraphQLError(
          `the request has more than ${LIMITS.requestValues.toLocaleString('en')} values`,
          {
            extensions: { code: 'LIMIT_EXCEEDED', http: { status: 413 } },
          },
        );
      }
      return requestParser(new fetchAPI.Request(given.url, { method: 'POST', headers: given.headers, body }));
    });
  },
};
