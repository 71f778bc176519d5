const WAREHOUSE = 'postgres://db:5432';

export const datasetUrn = (name, namespace = WAREHOUSE) => `urn:openlineage:${namespace}:dataset:${name}`;
export const jobUrn = (name) => `urn:openlineage:scheduler:job:${name}`;
export const time = (second) => new Date(Date.UTC(2026, 0, 1) + second * 1000).toISOString();

export const dataset = (name, facets?, namespace = WAREHOUSE) => ({ namespace, name, facets });
const datasets = (list = []) => list.map((item) => (typeof item === 'string' ? dataset(item) : item));

export const lifecycle = (lifecycleStateChange, previousIdentifier?) => ({
  lifecycleStateChange: { lifecycleStateChange, previousIdentifier },
});

/** A run event. A dataset may be given as only its name. */
export function event(job, runId, eventType, second, { inputs, outputs, facets } = {}) {
  return {
    eventType,
    eventTime: time(second),
    run: { runId },
    job: { namespace: 'scheduler', name: job, facets },
    inputs: datasets(inputs),
    outputs: datasets(outputs),
  };
}

export const datasetEvent = (second, name, facets?) => ({
  eventTime: time(second),
  dataset: dataset(name, facets),
});
