import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useRef } from 'react';
import { ApiError, cache } from '../api/client.js';
import { Waiting } from '../parts/states.js';

const PATIENCE_MS = 20_000;

/** The page stopped waiting for a write, which the server may still make. */
export class Unanswered extends Error {
  constructor() {
    super('The server has not answered, so the change may or may not have been made.');
  }
}

export interface Write<Input> {
  readonly isPending: boolean;
  readonly error: Error | null;
  /** Does nothing while a write is pending, so that a double click writes once. */
  run(input: Input): void;
  retry(): void;
  stopWaiting(): void;
  dismiss(): void;
}

/** Runs a write, refreshes the page, and gives `onDone` the write's result. It gives up on a server that does not answer. */
export function useWrite<Input = void, Result = unknown>(
  write: (input: Input, signal: AbortSignal) => Promise<Result>,
  onDone?: (result: Result) => void,
): Write<Input> {
  const waiting = useRef<AbortController>(null);
  const mutation = useMutation({
    async mutationFn({ input }: { input: Input }) {
      waiting.current = new AbortController();
      const signal = AbortSignal.any([waiting.current.signal, AbortSignal.timeout(PATIENCE_MS)]);
      const givenUp = new Promise((resolve) => signal.addEventListener('abort', resolve));
      try {
        const result = await Promise.race([
          write(input, signal),
          givenUp.then(() => Promise.reject(signal.reason)),
        ]);
        await Promise.race([cache.invalidateQueries(), givenUp]);
        return result;
      } catch (error) {
        if (signal.aborted) throw new Unanswered();
        // The viewer's rights have changed, so refresh the page to stop offering edits.
        if (error instanceof ApiError && error.code === 'FORBIDDEN') cache.invalidateQueries();
        throw error;
      }
    },
    onSuccess: (result) => onDone?.(result),
  });
  const { isPending, error, variables, mutate, reset } = mutation;
  return {
    isPending,
    error,
    run: (input) => isPending || mutate({ input }),
    retry: () => variables && mutate(variables),
    stopWaiting: () => waiting.current?.abort(),
    dismiss: reset,
  };
}

/** Says why a write failed, with a button to try it again. */
export function WriteFailure({ error, retry }: Pick<Write<never>, 'error' | 'retry'>): ReactNode {
  return error && <Waiting error={error} refetch={retry} />;
}

interface WriteButtonProps {
  readonly write: Pick<Write<void>, 'isPending' | 'run'>;
  readonly className: string;
  /** Its name for a screen reader, if its text does not say what it acts on. */
  readonly label?: string;
  readonly children: ReactNode;
}

/** Starts a write that takes no input. It is only marked as disabled meanwhile, so that it keeps the keyboard's focus. */
export function WriteButton({ write, className, label, children }: WriteButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={className}
      aria-label={label}
      aria-disabled={write.isPending}
      onClick={() => write.run()}
    >
      {children}
    </button>
  );
}

/** A form's Cancel button. During a write it only stops the wait, since the write may be past recall. */
export function CancelButton({ write, onCancel }: { write: Write<never>; onCancel: () => void }): ReactNode {
  return (
    <button type="button" className="button" onClick={write.isPending ? write.stopWaiting : onCancel}>
      {write.isPending ? 'Stop waiting' : 'Cancel'}
    </button>
  );
}
