// The account of an entity's health that the command and the MCP tool both give.

import type { CheckStatus } from '../../core/model/health/checks.js';
import type { HealthStatus } from '../../core/model/health/judge.js';
import { writtenOwner } from '../../core/model/owner.js';

/** These have the shape of the GraphQL answer. */
export interface Examined {
  readonly urn: string;
  readonly name: string;
  readonly owners: readonly { readonly urn: string }[];
  readonly checks: readonly {
    readonly name: string;
    readonly status: CheckStatus;
    readonly at?: string | null;
    readonly message?: string | null;
  }[];
  readonly failedRun?: { readonly at: string } | null;
}

export interface HealthReport extends Examined {
  readonly health: {
    readonly own: HealthStatus;
    readonly upstream: HealthStatus;
    readonly causes: { readonly totalCount: number; readonly nodes: readonly Examined[] };
  };
}

/** `more` says how to see the causes that are not listed. */
export function linesOf(report: HealthReport, more: string): string[] {
  const { urn, name, checks, health } = report;
  const { nodes, totalCount } = health.causes;
  const passed = checks.filter(({ status }) => status === 'PASSED').length;
  const unknown = checks.filter(({ status }) => status === 'UNKNOWN').length;
  const isUnknown = health.own === 'UNKNOWN' && health.upstream === 'UNKNOWN';
  return [
    `${name} (${urn}): ${health.own}; upstream: ${health.upstream}`,
    ...(checks.length > 0
      ? [`  ${passed} of ${checks.length} checks passed${unknown ? `; ${unknown} without a result` : ''}`]
      : []),
    ...faultsOf(report),
    ...(isUnknown ? ['  No run or check has been reported for it, or for anything upstream.'] : []),
    ...nodes.flatMap((cause) => [
      `Cause: ${cause.name} (${cause.urn}), ${ownersOf(cause)}`,
      ...(cause.urn === urn ? [] : faultsOf(cause)),
    ]),
    ...(totalCount > nodes.length ? [`${nodes.length} of ${totalCount} causes are shown; ${more}`] : []),
  ];
}

function ownersOf({ owners }: Examined): string {
  return owners.length > 0
    ? `owned by ${owners.map(({ urn }) => writtenOwner(urn)).join(', ')}`
    : 'with no owner';
}

function faultsOf({ checks, failedRun }: Examined): string[] {
  return [
    ...(failedRun ? [`  FAILED: the run at ${failedRun.at}`] : []),
    ...checks
      .filter(({ status }) => status !== 'PASSED' && status !== 'UNKNOWN')
      .map(
        ({ status, name, at, message }) =>
          `  ${status}: ${name}${at ? ` at ${at}` : ''}${message ? `: ${message}` : ''}`,
      ),
  ];
}
