import { z } from 'zod';

// Zod tries `eval` as each schema is made, which the CSP reports as a violation. So this must be imported first.
z.config({ jitless: true });
