// Constants and predicates that adapters need before they call a use case.
export { AI_PURPOSES } from '../catalog/purposes.ts';
export { isAtLeast, severities } from '../checks/diagnostic.ts';
export { dialects } from '../robots/matching/dialects.ts';
export { CONFIG_NAME } from '../project/file-kinds.ts';
