import { Readable } from 'node:stream';
import { badInput, quote } from '../../plumbing/errors.js';
import { checkQuery, type Route } from '../../server/route.js';
import { tagsAsCsv } from '../tag-flow/csv.js';
import { exportRecords, exportSheet } from './export.js';

const CSV = { 'Content-Type': 'text/csv; charset=utf-8' };

export const exportRoute: Route = {
  method: 'GET',
  path: '/api/v1/export',
  async handle(call) {
    const format = call.query.get('format') ?? '';
    checkQuery(call, format === 'tags' ? ['format', 'tag'] : ['format']);
    if (format === 'csv') return { stream: exportSheet(call.catalog), headers: CSV };
    if (format === 'tags')
      return { stream: Readable.from(await tagsAsCsv(call.catalog, call.query.getAll('tag'))), headers: CSV };
    if (format === 'meteor')
      return { stream: exportRecords(call.catalog), headers: { 'Content-Type': 'application/x-ndjson' } };
    throw badInput(`the query parameter "format" must be csv, meteor or tags, but is ${quote(format)}`);
  },
};
