import { type ReactNode, useState } from 'react';
import { Card } from '../parts/card.js';

const AT_FIRST = { lines: 16, characters: 2000 } as const;

export function Sql({ sql }: { sql: string }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const whole = sql.trim();
  const start = whole.slice(0, AT_FIRST.characters).split('\n', AT_FIRST.lines).join('\n');
  return (
    <Card title="SQL">
      <pre>{showsAll ? whole : start}</pre>
      {start !== whole && (
        <button
          type="button"
          className="link show-more"
          aria-expanded={showsAll}
          onClick={() => setShowsAll(!showsAll)}
        >
          {showsAll ? 'Show less' : 'Show all'}
        </button>
      )}
    </Card>
  );
}
