// A payload as a message for one of Slack's incoming webhooks.

import type { Some } from './news.js';
import type { Happening, Mentioned, Payload } from './payload.js';

type Element = {
  readonly type: 'text' | 'link';
  readonly text: string;
  readonly url?: string;
  readonly style?: object;
};

/**
 * Users' text goes only into the elements of rich text, which Slack shows as they are. In its Markdown, a table named
 * `<!channel>` would call everyone, and one with a URL in its name would become a link.
 */
export function slackMessage({ data }: Payload): object {
  const { summary, url, failing, breaking, recovered, changed, reaches } = data;
  const sections = [
    line({ type: 'link', url, text: summary }),
    ...list('Failing', failing, happening),
    ...list('Breaking changes', breaking, happening),
    ...list('No longer failing', recovered, happening),
    ...list('Changed', changed, happening, 'entities in all'),
    ...list('Watched entities that this reaches', reaches, (entity) => [link(entity)]),
  ];
  // `text` is what a notification shows. It is read as Markdown, which is safe since the summary has no user's text.
  return { text: summary, unfurl_links: false, blocks: [{ type: 'rich_text', elements: sections }] };
}

function list<Item>(
  title: string,
  { items, count }: Some<Item>,
  show: (item: Item) => Element[],
  unit = 'in all',
): object[] {
  if (items.length === 0) return [];
  const heading = count > items.length ? `${title} (${count.toLocaleString('en')} ${unit})` : title;
  return [
    line({ type: 'text', text: heading, style: { bold: true } }),
    { type: 'rich_text_list', style: 'bullet', elements: items.map((item) => line(...show(item))) },
  ];
}

function happening({ entity, owners, what, by }: Happening): Element[] {
  const notes = [
    ...(by ? [`from ${by}`] : []),
    ...(owners.length > 0 ? [`owned by ${owners.join(', ')}`] : []),
  ];
  return [
    link(entity),
    { type: 'text', text: `: ${what}${notes.length > 0 ? ` · ${notes.join(' · ')}` : ''}` },
  ];
}

function link({ name, urn, url }: Mentioned): Element {
  return { type: 'link', url, text: name || urn };
}

function line(...elements: Element[]): object {
  return { type: 'rich_text_section', elements };
}
