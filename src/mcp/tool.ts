import type { z } from 'zod';
import type { Catalog } from '../catalog/catalog.js';
import type { Meter } from '../graph/edge-lists.js';
import type { Actor } from '../model/access.js';

export interface Session {
  readonly catalog: Catalog;
  readonly actor: Actor;
}

export interface Tool<Shape extends z.ZodRawShape = z.ZodRawShape> {
  readonly name: string;
  readonly description: string;
  readonly input: Shape;
  readonly writes?: boolean;
  /** Gives lines of text, which cost an assistant far fewer tokens than JSON. */
  run(input: z.infer<z.ZodObject<Shape>>, session: Session, meter: Meter): Promise<readonly string[]>;
}

export function tool<Shape extends z.ZodRawShape>(definition: Tool<Shape>): Tool {
  return definition;
}
