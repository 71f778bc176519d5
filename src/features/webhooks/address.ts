// Where a webhook may point. Its URL is a secret, so no error quotes it.

import { lookup } from 'node:dns';
import { BlockList, isIP, type LookupFunction } from 'node:net';
import { badInput } from '../../plumbing/errors.js';
import { LIMITS } from '../../plumbing/limits.js';
import { checkBytes } from '../../plumbing/text.js';

/** Clouds serve a machine's credentials at these addresses. Private networks are allowed, since receivers live there. */
const LINK_LOCAL = new BlockList();
LINK_LOCAL.addSubnet('169.254.0.0', 16);
LINK_LOCAL.addSubnet('fe80::', 10, 'ipv6');
LINK_LOCAL.addSubnet('64:ff9b::169.254.0.0', 112, 'ipv6');
LINK_LOCAL.addAddress('fd00:ec2::254', 'ipv6');

const REFUSED = 'is a link-local address, which webhooks may not use';

/** Takes an IP address. Anything else is not link-local. */
function isLinkLocal(address: string): boolean {
  const version = isIP(address);
  return version !== 0 && LINK_LOCAL.check(address, version === 6 ? 'ipv6' : 'ipv4');
}

export function parseWebhookUrl(text: string): URL {
  checkBytes(text, LIMITS.urnBytes, '"url"');
  const url = URL.parse(text.trim());
  if (!url || !/^https?:$/.test(url.protocol))
    throw badInput('"url" must be a URL that starts with https:// or http://');
  if (isLinkLocal(url.hostname.replace(/^\[|\]$/g, ''))) throw badInput(`the host of "url" ${REFUSED}`);
  return url;
}

/** Checks a name's addresses as the connection is made. A check beforehand could be given other addresses. */
export function guardedLookup(resolve: LookupFunction = lookup): LookupFunction {
  return (host, options, done) =>
    resolve(host, options, (error, found, family) => {
      const addresses = typeof found === 'string' ? [found] : (found ?? []).map(({ address }) => address);
      done(addresses.some(isLinkLocal) ? new Error(`${host} ${REFUSED}`) : error, found, family);
    });
}
