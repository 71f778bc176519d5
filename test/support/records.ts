export const urn = (name, kind = 'table') => `urn:test:prod:${kind}:${name}`;

export const edge = (from, type, to, more = {}) => ({ source_urn: from, type, target_urn: to, ...more });

/** A table's record. `reads` and `owners` become its edges. */
export function table(name, { reads = [], owners = [], edges = [], ...entity } = {}) {
  const self = entity.urn ?? urn(name);
  return {
    entity: { urn: self, type: 'table', name, source: 'test', ...entity },
    edges: [
      ...reads.map((other) => edge(self, 'derived_from', urn(other))),
      ...owners.map((owner) => edge(self, 'owned_by', urn(owner, 'team'))),
      ...edges,
    ],
  };
}

export const columns = (...names) => ({ columns: names.map((name) => ({ name, data_type: 'text' })) });

export const range = (length) => Array.from({ length }, (_, at) => at);

/** The path of a file in the folder of `namespace/layer/name`. */
export const inFolder = (path, file = '.meta.yaml') => `${path.replace('/', '/pipelines/')}/${file}`;

export const nested = (depth) => (depth === 0 ? 1 : { a: nested(depth - 1) });
