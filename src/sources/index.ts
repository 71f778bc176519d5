import { installSourceRules } from '../core/model/source-rules.js';
import { checkRecords } from './check-records/source.js';
import { dbt } from './dbt/source.js';
import { iceberg } from './iceberg/source.js';
import { metabase } from './metabase/source.js';
import { meteor } from './meteor/source.js';
import { mysql } from './mysql/source.js';
import { openLineage } from './openlineage/source.js';
import { postgres } from './postgres/source.js';
import { rat } from './rat/source.js';
import type { Source } from './source.js';

/** Add a new source at the end: of two that recognise an input, the first reads it. */
export const SOURCES: readonly Source[] = [
  meteor,
  dbt,
  openLineage,
  postgres,
  rat,
  iceberg,
  checkRecords,
  metabase,
  mysql,
];

installSourceRules(SOURCES);

/** Takes the `source` of a claim or the `format` of a partial state. */
export function sourceNamed(name: string | undefined): Source | undefined {
  return SOURCES.find((source) => source.name === name);
}
