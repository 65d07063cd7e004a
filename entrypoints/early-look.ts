import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { lookEarly } from '../src/page/early-look';

export default defineUnlistedScript({ globalName: false, main: lookEarly });
