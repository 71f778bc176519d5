import { foldDbt } from '../../ingest/dbt/fold.js';
import { DBT, dbtUrn } from '../../ingest/dbt/names.js';
import { foldLineage } from '../../ingest/openlineage/fold.js';
import { sameJson } from '../../model/json.js';
import { lacksManifest, type Observation } from '../../model/observation.js';
import {
  deleteObservations,
  type ObservationKey,
  readObservations,
  type StoredObservation,
  saveObservations,
} from '../../store/observations.js';
import type { Db, Transaction } from '../../store/tables.js';

/** What feeds have told of some entities so far, as one write adds to it. */
export class Observations {
  readonly #stored: ReadonlyMap<string, StoredObservation>;
  readonly #current: Map<string, StoredObservation>;

  private constructor(rows: readonly StoredObservation[]) {
    this.#stored = new Map(rows.map((row) => [idOf(row), row]));
    this.#current = new Map(this.#stored);
  }

  /** Reads all that `add` needs for these. */
  static async open(db: Db, told: readonly StoredObservation[]): Promise<Observations> {
    const urns = told.flatMap((row) => [row, ...waitingPlaces(row)]).map(({ urn }) => urn);
    return new Observations(await readObservations(db, [...new Set(urns)]));
  }

  get(key: ObservationKey): Observation | undefined {
    return this.#current.get(idOf(key))?.state;
  }

  /** Gives the state that results. */
  add(told: StoredObservation): Observation {
    const waiting = waitingPlaces(told).flatMap((key) => {
      const state = this.get(key);
      return state && lacksManifest(state) && this.#current.delete(idOf(key)) ? state : [];
    });
    const state = [this.get(told) ?? [], waiting, told.state].flat().reduce(fold);
    this.#current.set(idOf(told), { ...told, state });
    return state;
  }

  /** Gives the number of rows written. */
  async save(trx: Transaction): Promise<number> {
    const gone = [...this.#stored.values()].filter((row) => !this.get(row));
    const changed = [...this.#current.values()].filter(
      (row) => !sameJson(row.state, this.#stored.get(idOf(row))?.state),
    );
    await deleteObservations(trx, gone);
    await saveObservations(trx, changed);
    return gone.length + changed.length;
  }
}

function fold(before: Observation, told: Observation): Observation {
  if (told.format === 'dbt') return before.format === 'dbt' ? foldDbt(before, told) : told;
  return before.format === 'openlineage' ? foldLineage(before, told) : told;
}

/** Where dbt's other files are kept if they come before the manifest, with no feed or scope but what was named. */
function waitingPlaces({ feed, urn, state }: StoredObservation): ObservationKey[] {
  if (state.format !== 'dbt' || !state.manifest) return [];
  const unscoped = dbtUrn('', state.id);
  return [
    { feed: DBT, urn: unscoped },
    { feed, urn: unscoped },
    { feed: DBT, urn },
  ].filter((key) => idOf(key) !== idOf({ feed, urn }));
}

function idOf({ feed, urn }: ObservationKey): string {
  return `${feed}\0${urn}`;
}
