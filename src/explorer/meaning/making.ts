// Making an entity that no tool reports, and who may do so.
import { useRole } from '../api/role.js';
import { graphql } from '../generated/gql.js';

export const CREATE = graphql(`
  mutation Create($input: CreateEntityInput!) {
    createEntity(input: $input) { ...Named }
  }
`);

/** Whether the viewer may make entities. Undefined until that is known. */
export function useMayMake(): boolean | undefined {
  const role = useRole();
  return role && (role === 'ADMIN' || role === 'EDITOR');
}
