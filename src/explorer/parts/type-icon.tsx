import {
  AppWindow,
  Archive,
  BookOpen,
  Box,
  Boxes,
  Cog,
  FileText,
  GitBranch,
  Inbox,
  Landmark,
  LayoutDashboard,
  type LucideIcon,
  Plug,
  Radio,
  Table2,
  User,
  Users,
} from 'lucide-react';
import type { ReactNode } from 'react';

const LOOKS: ReadonlyMap<string, readonly [LucideIcon, hue: string]> = new Map([
  ['table', [Table2, 'blue']],
  ['bucket', [Archive, 'blue']],
  ['topic', [Radio, 'teal']],
  ['consumer_group', [Inbox, 'teal']],
  ['job', [Cog, 'amber']],
  ['application', [AppWindow, 'amber']],
  ['api', [Plug, 'amber']],
  ['dashboard', [LayoutDashboard, 'pink']],
  ['model', [Boxes, 'violet']],
  ['team', [Users, 'green']],
  ['user', [User, 'green']],
  ['term', [BookOpen, 'violet']],
  ['domain', [Landmark, 'teal']],
  ['repository', [GitBranch, 'grey']],
  ['document', [FileText, 'grey']],
]);

export function TypeIcon({ type, tile = false }: { type: string; tile?: boolean }): ReactNode {
  const [Icon, hue] = LOOKS.get(type) ?? [Box, 'grey'];
  return (
    <span className={tile ? 'type-icon tile' : 'type-icon'} data-hue={hue}>
      <Icon aria-hidden />
    </span>
  );
}
