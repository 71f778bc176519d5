import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Waiting } from './states.js';

interface Props {
  /** The file's name, without its ending. */
  readonly name: string;
  /** Makes the file. It need not report any progress. */
  csv(onProgress: (percent: number) => void): Promise<BlobPart>;
}

export function CsvButton({ name, csv }: Props): ReactNode {
  const [percent, setPercent] = useState<number>();
  const download = useMutation({
    async mutationFn() {
      setPercent(undefined);
      const file = new Blob([await csv(setPercent)], { type: 'text/csv' });
      const link = document.createElement('a');
      link.href = URL.createObjectURL(file);
      link.download = `${name}.csv`;
      link.click();
      URL.revokeObjectURL(link.href);
    },
  });
  const progress = percent === undefined ? 'Preparing…' : `${percent}%`;
  return (
    <>
      <button
        type="button"
        className="button small"
        aria-label="Download CSV"
        onClick={() => download.isPending || download.mutate()}
      >
        <Download aria-hidden /> {download.isPending ? progress : 'CSV'}
      </button>
      {download.error && <Waiting error={download.error} refetch={download.mutate} />}
    </>
  );
}
