import type { ReactNode } from 'react';
import { useData } from '../api/hooks.js';
import { ENTITY } from '../entity/entity.js';
import { graphql } from '../generated/gql.js';
import { useView } from './view.js';

const HISTORY_START = graphql(`
  query HistoryStart { changes(first: 0) { completeSince } }
`);

/** Says why the chosen day has no graph to show, if it has none. */
export function useDayProblem(): string | undefined {
  const { root, day, asOf } = useView();
  const { data, error } = useData(ENTITY, { urn: root, asOf });
  const start = useData(HISTORY_START, {}, { enabled: error !== null }).data?.changes.completeSince;
  if (!day) return undefined;
  if (!asOf) return `“${day}” is not a date. Choose a day, or go back to now.`;
  if (error && start && asOf < start)
    return `The history of that day has expired. The earliest day left is ${new Date(start).toLocaleDateString()}.`;
  return data && !data.entity ? 'The catalog did not have this on that day.' : undefined;
}

/** Chooses the day whose graph is shown. */
export function DayPicker(): ReactNode {
  const { day, setDay } = useView();
  return (
    <form className="row day" onSubmit={(event) => event.preventDefault()} onReset={() => setDay(undefined)}>
      <label className="row" title="Show the lineage as it was at the end of a past day">
        As of
        {/* The browser keeps a date that is half typed, which React would wipe if it set the value. */}
        <input
          type="date"
          max="9999-12-31"
          ref={(input) => {
            if (input && input !== document.activeElement) input.value = day ?? '';
          }}
          onChange={({ target }) => setDay(target.value >= '1000' ? target.value : undefined)}
        />
      </label>
      {day && (
        <button type="reset" className="button small">
          Back to now
        </button>
      )}
    </form>
  );
}
