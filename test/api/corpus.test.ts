import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { inFolder } from '../support/records.js';
import { testServer, testStorage } from '../support/server.js';
import { hasShared, SHARED } from '../support/shared.js';

const corpus = (...path) => join(SHARED, 'corpus', ...path);

describe.runIf(hasShared)('on real input', () => {
  test("each of Meteor's files loads, and its entities come back as they went in", async () => {
    const server = await testServer();
    const files = readdirSync(corpus('meteor'));
    expect(files.length).toBeGreaterThan(10);
    for (const file of files) {
      const text = readFileSync(corpus('meteor', file), 'utf8');
      const entities = file.endsWith('.ndjson') ? [JSON.parse(text).entity] : JSON.parse(text);
      const { status, body } = await server.post(text);
      expect([file, status, body.warnings, body.created + body.updated + body.unchanged]).toEqual([
        file,
        200,
        undefined,
        entities.length,
      ]);
      for (const { urn, type, name, source, description, properties = {} } of new Map(
        entities.map((e) => [e.urn, e]),
      ).values()) {
        const entity = await server.entity(urn);
        expect(entity).toMatchObject({ type, name, source, description: description || null });
        expect(entity.properties).toEqual(properties);
      }
    }
  });

  test("RAT's demo documentation, as .meta.yaml files, shows merged with edits", async () => {
    const storage = await testStorage();
    const tables = readdirSync(corpus('rat')).flatMap((demo) => {
      const { namespace, pipelines } = JSON.parse(readFileSync(corpus('rat', demo, 'manifest.json'), 'utf8'));
      return pipelines
        .filter((p) => p.table_metadata)
        .map((p) => ({ path: `${namespace}/${p.layer}/${p.name}`, ...p.table_metadata }));
    });
    expect(tables.length).toBeGreaterThan(10);
    for (const { path, description, column_descriptions: columns } of tables)
      await storage.put(inFolder(path), stringify({ description, columns }));

    const server = await testServer({}, storage);
    for (const { path, description, column_descriptions: columns = {} } of tables) {
      const edited = { [Object.keys(columns)[0] ?? 'id']: 'Edited.' };
      const { body } = await server.http(`/api/v1/metadata/${path}`, {
        method: 'PUT',
        json: { owner: 'data-team', column_descriptions: edited },
      });
      expect([body.description, body.owner, body.column_descriptions]).toEqual([
        description,
        'data-team',
        { ...columns, ...edited },
      ]);
    }
  });
});
