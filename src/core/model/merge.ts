import { uniqueBy } from '../../plumbing/collections.js';
import type { JsonObject } from '../../plumbing/json.js';
import { compareText, textOrUndefined } from '../../plumbing/text.js';
import { withUrlSecretsMasked } from '../../plumbing/url-secrets.js';
import {
  type Claim,
  type ClaimBody,
  originOf,
  propertiesOf,
  type Relation,
  type ReportedLineage,
  type Signed,
  type SourcedText,
  type Sql,
} from './claim.js';
import { TREE_FEED } from './feed.js';
import { isWrittenOwner } from './identity/match-keys.js';
import { pooled } from './identity/pool.js';
import { madeIn } from './made.js';
import {
  type Documented,
  mergeSet,
  mergeTexts,
  type Ownership,
  type Statement,
  writtenProperties,
} from './merge-fields.js';
import { ownerUrn } from './owner.js';
import { byPrecedence, inOrderOfPrecedence, inOrderOfSchema } from './precedence.js';
import { relationOf } from './relation.js';
import { columnListIn, reportedTags } from './reported-columns.js';
import { reportedParent, valuesInMeta } from './reported-meta.js';
import { rulesOfSource } from './source-rules.js';
import { type TableName, tableOfUrn } from './table-name.js';
import { type UrnHints, urnHints } from './urn.js';

export type Status = 'ACTIVE' | 'PLACEHOLDER' | 'REMOVED';

export interface ReportedOwner extends Signed {
  readonly targetUrn: string;
  readonly source?: string;
}

/** All that is known under one URN. */
export interface EntityClaims {
  readonly urn: string;
  readonly claims: readonly Claim[];
  /** The feeds' last claims, if no feed reports it any more. */
  readonly endedClaims: readonly Claim[];
  /** The feeds' `owned_by` edges that leave it. */
  readonly reportedOwners: readonly ReportedOwner[];
  /** Whether any edge names it. Only matters when there are no claims. */
  readonly named: boolean;
  /** What is known under each of the entity's other URNs. */
  readonly linked?: readonly EntityClaims[];
}

/** What an entity is to one of the tools that know it, and where that tool has it. */
export interface Place {
  readonly type: string;
  readonly source?: string;
  readonly location: readonly string[];
}

/** Its own `Place` is that of its main URN. */
export interface Merged extends Documented, Place {
  readonly urn: string;
  /** Its other URNs, sorted. */
  readonly aliases: readonly string[];
  /** Each way that SQL names it. */
  readonly relations: readonly Relation[];
  /** The places of its other URNs, under which lists have it too. They may repeat one another, and its own. */
  readonly otherPlaces: readonly Place[];
  readonly name: string;
  readonly status: Status;
  /** Set for a pipeline table that a folder, an edit or a report has brought into being. */
  readonly table?: TableName;
  readonly url?: string;
  /** What feeds report. Links, rights and search rely on these, so no edit can change them. */
  readonly properties: JsonObject;
  /** The same with the properties that people wrote laid over them, as clients see them. */
  readonly shownProperties: JsonObject;
  /** Each source's description, the winner first. */
  readonly descriptions: readonly SourcedText[];
  readonly deprecation?: SourcedText;
  readonly certification?: SourcedText;
  readonly owners: Ownership;
  readonly tags: readonly SourcedText[];
  /** In order of precedence. Columns are merged from these on demand, since most reads do not ask for them. */
  readonly claims: readonly Claim[];
  /** The edits and the file that do not count, because their authors had no rights to the entity. */
  readonly setAside: readonly Claim[];
}

/** What clients see of an entity: a pure function of its claims, whatever order they came in. */
export function merge(entityClaims: EntityClaims): Merged {
  const { urn, linked = [] } = entityClaims;
  const all = pooled(entityClaims);
  const claims = inOrderOfPrecedence([...all.claims, ...all.endedClaims]);
  const own = linked.length > 0 ? claimsUnder(entityClaims) : claims;
  const first = (field: 'type' | 'name'): string | undefined => firstOf(own, field) ?? firstOf(claims, field);
  const hints = urnHints(urn);
  const table = tableOfUrn(urn);
  const others = linked.toSorted((a, b) => (a.urn < b.urn ? -1 : 1));
  const status = statusOf(all);
  const properties = withUrlSecretsMasked(mergeProperties(claims));
  const place = placeOf(urn, hints, own, own === claims ? properties : mergeProperties(own));
  const statements = claims.map(statementOf);
  const written = writtenProperties(statements);
  const shownProperties = written ? { ...properties, ...written } : properties;
  // A URN that only other URNs name, as its partitions name a table, must not take the name of one of them.
  const name = own.some(({ kind }) => kind === 'FEED') ? first('name') : madeIn(own)?.name;

  return {
    urn,
    aliases: others.map((other) => other.urn),
    relations: [entityClaims, ...linked].flatMap(relationsIn),
    otherPlaces: others.filter((other) => isListed(other, status)).map(placeUnder),
    type: first('type') ?? place.type,
    name: table?.name ?? name ?? hints.name,
    source: place.source,
    status,
    table: claims.length > 0 ? table : undefined,
    location: place.location,
    url: urlOf(shownProperties),
    properties,
    shownProperties,
    descriptions: mergeTexts('description', statements),
    deprecation: mergeTexts('deprecation', statements)[0],
    certification: mergeTexts('certification', statements)[0],
    owners: mergeOwners(claims, all.reportedOwners),
    tags: mergeSet('tags', statements),
    statements,
    claims,
    setAside: all.setAside ?? [],
  };
}

/** The part of the merge that needs no properties, and so is quick even for a wide table. */
export function mergeOutline(
  entityClaims: EntityClaims,
): Pick<Merged, 'urn' | 'status' | 'owners' | 'claims'> {
  const all = pooled(entityClaims);
  const claims = claimsUnder(all);
  return { urn: all.urn, status: statusOf(all), owners: mergeOwners(claims, all.reportedOwners), claims };
}

export function withMainOwners(merged: Merged, mainUrn: (urn: string) => string): Merged {
  const { owners } = merged;
  if (owners.urns.every((urn) => mainUrn(urn) === urn)) return merged;
  return { ...merged, owners: { ...owners, urns: [...new Set(owners.urns.map(mainUrn))] } };
}

function relationsIn({ urn, claims, endedClaims }: EntityClaims): Relation[] {
  return inOrderOfPrecedence([...claims, ...endedClaims]).flatMap(
    (claim) => (claim.kind === 'FEED' && relationOf(urn, claim)) || [],
  );
}

/** Every type, source and location of an entity, each once and with its own first. */
export function placesOf(entity: Merged): {
  types: string[];
  sources: string[];
  locations: Place['location'][];
} {
  const places = [entity, ...entity.otherPlaces];
  return {
    types: [...new Set(places.map(({ type }) => type))],
    sources: [...new Set(places.flatMap(({ source }) => source ?? []))],
    locations: uniqueBy(places, ({ location }) => location.join('\0')).map(({ location }) => location),
  };
}

function claimsUnder({ claims, endedClaims }: EntityClaims): Claim[] {
  return inOrderOfPrecedence([...claims, ...endedClaims]);
}

function firstOf(claims: readonly Claim[], field: 'type' | 'name' | 'source'): string | undefined {
  return claims.find((claim) => claim.body[field])?.body[field];
}

/**
 * A table that its warehouse has dropped or renamed is no longer found where it was, though another tool still has it.
 * Nor is a team found under the ways in which people have spelt its name.
 */
function isListed(alias: EntityClaims, status: Status): boolean {
  const isReported = alias.claims.some(({ kind }) => kind !== 'EDIT');
  const isOldName = alias.claims.some(({ body }) => body.renamedTo);
  return (isReported || status !== 'ACTIVE') && !isOldName && !isWrittenOwner(alias);
}

function placeUnder(alias: EntityClaims): Place {
  const claims = claimsUnder(alias);
  return placeOf(alias.urn, urnHints(alias.urn), claims, mergeProperties(claims));
}

/** Takes the claims and properties of one URN alone, since a mixture would put one tool's schema in another's database. */
function placeOf(urn: string, hints: UrnHints, claims: readonly Claim[], properties: JsonObject): Place {
  const table = tableOfUrn(urn);
  const source = firstOf(claims, 'source') ?? hints.source;
  return {
    type: firstOf(claims, 'type') ?? hints.kind ?? 'unknown',
    source,
    location: table ? [table.namespace, table.layer] : locationOf(source, hints.scope, properties),
  };
}

function statusOf({ claims, endedClaims, named }: EntityClaims): Status {
  if (endedClaims.length > 0 || madeIn(claims)?.isRemoved) return 'REMOVED';
  if (claims.length > 0) return 'ACTIVE';
  return named ? 'PLACEHOLDER' : 'REMOVED';
}

/** Feeds give their tags and a parent among the properties, and some other fields in the `meta` there. */
export function statementOf(claim: Claim): Statement {
  const { body } = claim;
  const properties = propertiesOf(claim);
  const tags = body.tags ? [] : reportedTags(properties);
  const inMeta = valuesInMeta(properties.meta);
  const parent = reportedParent(body.type, properties);
  const tagged = tags.length > 0 ? { ...body, tags } : body;
  const values = parent ? { ...tagged, parent } : tagged;
  return { origin: originOf(claim), values: inMeta ? { ...values, ...inMeta } : values };
}

function mergeProperties(claims: readonly Claim[]): JsonObject {
  // The latest values of the tree's claim are no properties, but its inferred columns.
  const withProperties = claims.filter(
    ({ latest, body, feed }) => (latest ?? body.properties) && feed !== TREE_FEED,
  );
  if (withProperties.length < 2) return withProperties[0] ? propertiesOf(withProperties[0]) : {};

  const merged = new Map(withProperties.toReversed().flatMap((claim) => Object.entries(propertiesOf(claim))));
  const withSchema = inOrderOfSchema(withProperties).map(propertiesOf).find(columnListIn);
  const key = withSchema && columnListIn(withSchema)?.key;
  if (key) merged.set(key, withSchema[key] ?? null);
  return Object.fromEntries(merged);
}

function mergeOwners(claims: readonly Claim[], reported: readonly ReportedOwner[]): Ownership {
  const claim = claims.find(({ body }) => body.owners?.length);
  if (claim?.body.owners) {
    return { written: claim.body.owners, urns: claim.body.owners.map(ownerUrn), origin: originOf(claim) };
  }
  const edges = reported.toSorted(
    (a, b) => byPrecedence(a, a.source, b, b.source) || compareText(a.targetUrn, b.targetUrn),
  );
  const urns = uniqueBy(edges, (edge) => edge.targetUrn).map((edge) => edge.targetUrn);
  return { written: urns, urns, origin: edges[0] && originOf(edges[0]) };
}

function locationOf(source: string | undefined, scope: string | undefined, properties: JsonObject): string[] {
  // BigQuery calls them project and dataset.
  const database = properties.database ?? (source === 'bigquery' ? properties.project : undefined);
  const schema = textOrUndefined(properties.schema) ?? properties.dataset;
  return [source, scope, source === 'bigquery' && database === scope ? undefined : database, schema].flatMap(
    (part) => textOrUndefined(part) ?? [],
  );
}

/** Only an http or https address is accepted, because frontends put it in a link. It is given without a login. */
function urlOf({ url, web_url, html_url }: JsonObject): string | undefined {
  const address = [url, web_url, html_url]
    .map(textOrUndefined)
    .find((text) => text && /^https?:\/\//i.test(text));
  return address?.replace(/^(https?:\/\/)[^/?#]*@/i, '$1');
}

/** The queries that are said to build an entity, the one that wins first. The claims must be in order of precedence. */
export function queriesOf(claims: readonly Claim[]): Sql[] {
  const inProperties = claims.flatMap((claim) => sqlAmong(propertiesOf(claim), claim.body.source) ?? []);
  return [...claims.flatMap(({ body }) => body.sql ?? []), ...inProperties];
}

/** The query that one report gives. */
export function queryIn({ sql, properties = {}, source }: ClaimBody): Sql | undefined {
  return sql ?? sqlAmong(properties, source);
}

function sqlAmong(properties: JsonObject, dialect: string | undefined): Sql | undefined {
  const text = textOrUndefined(properties.sql);
  return text ? { text, dialect } : undefined;
}

/** The column lineage that tools report for an entity. What a job reported has that job as its `writer`. */
export function reportedLineageOf(claims: readonly Claim[]): ReportedLineage[] {
  return claims.flatMap(({ body: { lineage, writersLineage = [] } }) =>
    lineage ? [lineage, ...writersLineage] : writersLineage,
  );
}

/** The first query that column lineage can trace: plain SQL, or a template that it knows how to expand. */
export function traceableQuery(claims: readonly Claim[]): Sql | undefined {
  return queriesOf(claims).find(({ template }) => !template || rulesOfSource(template)?.sql?.variantsOf);
}
