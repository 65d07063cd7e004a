import { fileURLToPath } from 'node:url';
import { createJiti } from 'jiti';

const jiti = createJiti(import.meta.url);

export const fromRoot = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

/** Node 20 cannot import TypeScript by itself. */
export const importSource = (path) => jiti.import(fromRoot(path));
