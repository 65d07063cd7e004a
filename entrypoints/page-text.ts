import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { readPage } from '../src/page-text/read-page';

// Its value is that of the injection, for which the script needs a global name.
export default defineUnlistedScript({ globalName: 'hatchwayPageText', main: readPage });
