export const MYSQL = 'mysql';

/** The databases that belong to the server. */
export const SYSTEM_SCHEMA = /^(information_schema|mysql|performance_schema|sys)$/i;

/** The URN that Meteor would give a table. MySQL has no level between a database and its tables. */
export function tableUrn(scope: string, database: string, name: string): string {
  return `urn:${MYSQL}:${scope}:table:${database}.${name}`;
}
