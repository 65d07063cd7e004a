import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { startPage } from '../src/page/start';

export default defineUnlistedScript({ globalName: false, main: startPage });
