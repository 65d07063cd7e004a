import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { startGate } from '../src/gate/start';

export default defineUnlistedScript({ globalName: false, main: startGate });
