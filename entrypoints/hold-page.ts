import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { presume } from '../src/gate/hold/signal';

export default defineUnlistedScript({ globalName: false, main: () => presume('everything') });
